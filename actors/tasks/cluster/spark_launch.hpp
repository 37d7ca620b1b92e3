#pragma once

#include <string>

#include "core/process/piped_program.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// A call of `spark-submit`, and a private folder with what it needs: the adapter, the worker and a log.
class SparkLaunch {
 public:
  /// Throws an error that says what to install or set.
  explicit SparkLaunch(const StatementContext& context);
  SparkLaunch(const SparkLaunch&) = delete;
  SparkLaunch& operator=(const SparkLaunch&) = delete;

  const ProgramLaunch& program() const { return program_; }
  /// The settings that must not stand in a command line.
  const Settings::Map& secrets() const { return secrets_; }
  /// Whether a statement has the settings that this was made with.
  bool is_like(const StatementContext& context) const;

  /// Why the driver has ended, as far as its log tells.
  std::string cause_in_log() const;
  std::string without_secrets(std::string text) const;

 private:
  struct PrivateFolder {
    PrivateFolder();
    PrivateFolder(const PrivateFolder&) = delete;
    PrivateFolder& operator=(const PrivateFolder&) = delete;
    ~PrivateFolder();

    std::string path;
  };

  Settings::Map settings_;
  Settings::Map secrets_;
  PrivateFolder folder_;
  std::string log_;
  ProgramLaunch program_;
};

}  // namespace hq
