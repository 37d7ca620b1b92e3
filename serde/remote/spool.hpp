#pragma once

#include <string>

#include "core/descriptor.hpp"
#include "serde/file_system.hpp"

namespace hq {

/// The content of a remote file until it is whole, so that its upload can be repeated. A small one stays in
/// memory, and a large one goes to a nameless file.
class Spool : public InputFile {
 public:
  explicit Spool(std::string folder) : folder_(std::move(folder)) {}

  void append(std::string_view bytes);
  uint64_t size() const { return written_ + held_.size(); }
  size_t read(uint64_t offset, std::span<char> into) const override;

 private:
  void write(std::string_view bytes);
  void check(bool has_worked) const;

  std::string folder_;
  Descriptor file_;
  uint64_t written_ = 0;
  /// What follows the file's bytes.
  std::string held_;
};

}  // namespace hq
