#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Every file access of the engine goes through these interfaces, so that other stores can stand behind them
// and tests can inject faults. A failure is an execution error that names the path and the cause.
namespace hq {

/// What a path names. A symbolic link has the status of its target.
struct FileStatus {
  std::string path;
  bool is_folder = false;
  uint64_t size = 0;
  /// Nanoseconds since 1970.
  int64_t modified = 0;
  /// The nine `rwx` bits.
  uint16_t permissions = 0;
};

class FileMapping;

/// Thread-safe.
class InputFile {
 public:
  virtual ~InputFile() = default;
  /// Fills `into` from `offset` on and returns the count, which falls short only at the end of the file.
  virtual size_t read(uint64_t offset, std::span<char> into) const = 0;
  /// The bytes from `offset` on as memory, which outlives this object; null where the store cannot.
  virtual std::shared_ptr<const FileMapping> map(uint64_t /*offset*/) const { return nullptr; }
};

/// Not buffered: append large pieces. Destroying it without `close` gives up on reporting errors.
class OutputFile {
 public:
  virtual ~OutputFile() = default;
  virtual void append(std::string_view bytes) = 0;
  /// Returns when the content is on disk. The file's name is safe only after `sync_folder`.
  virtual void sync() = 0;
  virtual void close() = 0;
};

/// Thread-safe.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  /// Nothing if the path does not exist.
  virtual std::optional<FileStatus> status(const std::string& path) = 0;
  /// Unlike `status`, it also finds a link that leads nowhere.
  virtual bool has_name(const std::string& path) { return status(path).has_value(); }
  /// All that a folder holds, in the order of names; nothing if it does not exist.
  virtual std::vector<FileStatus> list(const std::string& folder) = 0;

  virtual std::unique_ptr<InputFile> open(const std::string& path) = 0;
  /// Fails if the path exists.
  virtual std::unique_ptr<OutputFile> create(const std::string& path) = 0;
  /// Continues a file that exists.
  virtual std::unique_ptr<OutputFile> reopen(const std::string& path) = 0;

  /// Atomic. Returns false, having changed nothing, if `to` exists.
  virtual bool rename(const std::string& from, const std::string& to) = 0;
  /// Whether `rename` can work between two paths, which need not exist yet.
  virtual bool can_rename(const std::string& from, const std::string& to) = 0;
  /// Swaps two paths that exist, atomically. Returns false, having changed nothing, where the store cannot.
  virtual bool exchange(const std::string& a, const std::string& b) = 0;
  /// Removes a file, or a folder with all in it. It follows no link, and a missing path is no error.
  virtual void remove_tree(const std::string& path) = 0;
  /// Removes a folder if it is empty, and tells whether it did.
  virtual bool remove_empty_folder(const std::string& path) = 0;
  /// Makes the folder and those above it, as far as they are missing.
  virtual void make_folders(const std::string& path) = 0;
  /// Returns when a file's content is on disk, whoever wrote it.
  virtual void sync_file(const std::string& path) { reopen(path)->sync(); }
  /// Returns when the names in a folder are on disk.
  virtual void sync_folder(const std::string& path) = 0;
};

/// The store that holds `path`. One that is not local needs a `StoreScope`: see remote/stores.hpp.
FileSystem& file_system_for(std::string_view path);

/// Puts `replacement` in the place of the local file system, or with null the real one back. For tests.
void replace_local_file_system(FileSystem* replacement);
/// The real local file system, for a replacement to wrap.
FileSystem& local_file_system();

/// `folder/name`.
std::string child_path(std::string_view folder, std::string_view name);
/// What follows the last slash.
std::string_view base_name(std::string_view path);
/// What precedes the last slash; `/` for a path in the root.
std::string_view parent_path(std::string_view path);
/// Whether Hive passes over a file or folder of this name: it starts with `.` or `_`.
bool is_hidden_name(std::string_view name);

/// The files that hold the rows of a table or partition: all below `location` that are not hidden, in the
/// order of names. A missing folder has none, and a location that is a file is its own only one.
std::vector<FileStatus> list_data_files(const std::string& location);

/// The paths that match an absolute pattern with `*`, `?`, `[a-z]` and `{a,b}`, in the order of names.
std::vector<FileStatus> glob(const std::string& pattern);

/// Copies a file to a new path, which may be in another store, and syncs the copy.
void copy_file(const std::string& from, const std::string& to);
std::string read_file(const std::string& path);
/// Writes and syncs a new file.
void write_file(const std::string& path, std::string_view content);

}  // namespace hq
