#pragma once

#include <optional>
#include <string>
#include <utility>

namespace hq {

/// An exclusive lock on a local file, which ends with this object or with its process. Two in one process
/// exclude each other too.
class FileLock {
 public:
  /// Creates the file if need be. Nothing if another holds it, or has removed it meanwhile.
  static std::optional<FileLock> try_take(const std::string& path);

  /// For a process that may not write the file. It keeps out only the callers of `try_take`, and holds
  /// nothing if the file is missing.
  static std::optional<FileLock> try_share(const std::string& path);

  FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileLock& operator=(FileLock&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FileLock();

 private:
  explicit FileLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace hq
