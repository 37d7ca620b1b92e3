#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace hq {

/// The bytes of a local file from some offset on, as memory, which spares the copy that reading makes.
///
/// Touching a page of a file that was cut short meanwhile, or that the disk cannot deliver, raises SIGBUS.
/// The mappings install a handler that puts zeros in such pages' place, and `check` reports it. Any
/// other SIGBUS goes to the handler that was there before.
class FileMapping {
 public:
  /// This many bytes may be read before the file's and after them.
  static constexpr size_t padding = 4096;

  /// A library installs no handler unasked, so nothing is mapped before this call.
  static void allow();
  /// Null where the file cannot be mapped, or too many are: then read it.
  static std::shared_ptr<const FileMapping> create(int descriptor, const std::string& path, uint64_t offset);

  FileMapping(const FileMapping&) = delete;
  FileMapping& operator=(const FileMapping&) = delete;
  ~FileMapping();

  std::string_view bytes() const { return bytes_; }
  /// Throws if bytes that were touched so far were not the file's.
  void check() const;

  struct Region;

 private:
  FileMapping(std::string path, Region& region) : path_(std::move(path)), region_(region) {}

  std::string path_;
  Region& region_;
  std::string_view bytes_;
};

}  // namespace hq
