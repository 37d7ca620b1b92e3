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

  FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileLock& operator=(FileLock&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FileLock();

  /// Leaves this process's id in the file, for `holder`.
  void sign() const;
  /// Who signed last, in words.
  static std::string holder(const std::string& path);

 private:
  explicit FileLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace hq
