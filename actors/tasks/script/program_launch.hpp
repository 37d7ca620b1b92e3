#pragma once

#include <string>
#include <vector>

#include "actors/messages/row_operators.hpp"
#include "core/process/piped_program.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// A temporary folder in which the files of `ADD FILE` stand under their bare names.
class ResourceFolder {
 public:
  explicit ResourceFolder(const std::vector<std::string>& files);
  ResourceFolder(const ResourceFolder&) = delete;
  ResourceFolder& operator=(const ResourceFolder&) = delete;
  ~ResourceFolder() { remove(); }

  /// Empty when there are no files.
  const std::string& path() const { return path_; }

 private:
  void remove() noexcept;

  std::string path_;
};

/// As in Hive, no shell reads the command: spaces and quotes end its words, and nothing else is special.
ProgramLaunch plan_launch(const Script& script, const ResourceFolder& resources,
                          const StatementContext& context);

}  // namespace hq
