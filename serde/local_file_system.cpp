#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "core/calendar.hpp"
#include "core/descriptor.hpp"
#include "core/error.hpp"
#include "core/passing_failure.hpp"
#include "serde/file_mapping.hpp"
#include "serde/file_system.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

/// The failure of the last system call.
Error failure(std::string_view action, const std::string& path) {
  const int cause = errno;
  return system_failure(fmt::format("Cannot {} {}: {}", action, path, std::generic_category().message(cause)),
                        cause);
}

bool is_missing() {
  return errno == ENOENT || errno == ENOTDIR;
}

Descriptor open_path(const std::string& path, int flags, std::string_view action) {
  Descriptor descriptor(::open(path.c_str(), flags | O_CLOEXEC, 0666));
  if (!descriptor.is_open()) {
    throw failure(action, path);
  }
  return descriptor;
}

class LocalInputFile : public InputFile {
 public:
  explicit LocalInputFile(const std::string& path)
      : path_(path), descriptor_(open_path(path, O_RDONLY, "read")) {}

  size_t read(uint64_t offset, std::span<char> into) const override {
    size_t done = 0;
    while (done < into.size()) {
      const ssize_t count =
          pread(descriptor_.get(), into.data() + done, into.size() - done, static_cast<off_t>(offset + done));
      if (count == 0) {
        break;
      }
      if (count > 0) {
        done += static_cast<size_t>(count);
      } else if (errno != EINTR) {
        throw failure("read", path_);
      }
    }
    return done;
  }

  std::shared_ptr<const FileMapping> map(uint64_t offset) const override {
    return FileMapping::create(descriptor_.get(), path_, offset);
  }

 private:
  std::string path_;
  Descriptor descriptor_;
};

class LocalOutputFile : public OutputFile {
 public:
  LocalOutputFile(const std::string& path, int flags)
      : path_(path), descriptor_(open_path(path, O_WRONLY | flags, "write")) {}

  void append(std::string_view bytes) override {
    // The disk works while the rest is made, and the sync has little to wait for. That reports any failure.
    if (unsent_bytes_ >= writeback_bytes) {
      sync_file_range(descriptor_.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
      unsent_bytes_ = 0;
    }
    unsent_bytes_ += bytes.size();
    while (!bytes.empty()) {
      const ssize_t count = write(descriptor_.get(), bytes.data(), bytes.size());
      if (count >= 0) {
        bytes.remove_prefix(static_cast<size_t>(count));
      } else if (errno != EINTR) {
        throw failure("write", path_);
      }
    }
  }

  void sync() override {
    if (fdatasync(descriptor_.get()) != 0) {
      throw failure("sync", path_);
    }
  }

  void close() override {
    if (!descriptor_.close()) {
      throw failure("write", path_);
    }
  }

 private:
  static constexpr size_t writeback_bytes = size_t{8} << 20;

  std::string path_;
  Descriptor descriptor_;
  size_t unsent_bytes_ = 0;
};

std::vector<std::string> names_in(const std::string& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  if (!stream) {
    if (is_missing()) {
      return {};
    }
    throw failure("list", folder);
  }
  std::vector<std::string> names;
  while (true) {
    errno = 0;
    const dirent* entry = readdir(stream.get());
    if (entry == nullptr) {
      break;
    }
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") {
      names.emplace_back(name);
    }
  }
  if (errno != 0) {
    throw failure("list", folder);
  }
  std::sort(names.begin(), names.end());
  return names;
}

/// The device and the mount of a path, or of the nearest folder above it that exists. A rename cannot leave
/// its mount, even for another of the same device.
std::array<uint64_t, 3> mount_of(std::string path) {
  struct statx facts{};
  while (statx(AT_FDCWD, path.c_str(), 0, STATX_MNT_ID, &facts) != 0) {
    if (!is_missing() || path.find('/') == std::string::npos) {
      throw failure("inspect", path);
    }
    path = std::string(parent_path(path));
  }
  return {facts.stx_dev_major, facts.stx_dev_minor,
          (facts.stx_mask & STATX_MNT_ID) != 0 ? facts.stx_mnt_id : 0};
}

class LocalFileSystem : public FileSystem {
 public:
  std::optional<FileStatus> status(const std::string& path) override {
    struct stat facts{};
    if (stat(path.c_str(), &facts) != 0) {
      if (is_missing()) {
        return std::nullopt;
      }
      throw failure("inspect", path);
    }
    return FileStatus{.path = path,
                      .is_folder = S_ISDIR(facts.st_mode),
                      .size = static_cast<uint64_t>(facts.st_size),
                      .modified = facts.st_mtim.tv_sec * nanos_per_second + facts.st_mtim.tv_nsec,
                      .permissions = static_cast<uint16_t>(facts.st_mode & 0777)};
  }

  bool has_name(const std::string& path) override {
    struct stat facts{};
    if (lstat(path.c_str(), &facts) == 0) {
      return true;
    }
    if (is_missing()) {
      return false;
    }
    throw failure("inspect", path);
  }

  std::vector<FileStatus> list(const std::string& folder) override {
    std::vector<FileStatus> entries;
    for (const std::string& name : names_in(folder)) {
      if (auto entry = status(child_path(folder, name))) {
        entries.push_back(std::move(*entry));
      }
    }
    return entries;
  }

  std::unique_ptr<InputFile> open(const std::string& path) override {
    return std::make_unique<LocalInputFile>(path);
  }
  std::unique_ptr<OutputFile> create(const std::string& path) override {
    return std::make_unique<LocalOutputFile>(path, O_CREAT | O_EXCL);
  }
  std::unique_ptr<OutputFile> reopen(const std::string& path) override {
    return std::make_unique<LocalOutputFile>(path, O_APPEND);
  }

  bool rename(const std::string& from, const std::string& to) override {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) {
      return true;
    }
    if (errno == EEXIST) {
      return false;
    }
    // NFS and some others know only the rename that replaces.
    if (errno == EINVAL || errno == ENOSYS) {
      if (status(to)) {
        return false;
      }
      if (std::rename(from.c_str(), to.c_str()) == 0) {
        return true;
      }
    }
    throw failure("move", from + " to " + to);
  }

  bool can_rename(const std::string& from, const std::string& to) override {
    if (is_remote_path(to)) {
      return false;
    }
    return mount_of(from) == mount_of(to);
  }

  bool exchange(const std::string& a, const std::string& b) override {
    if (renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0) {
      return true;
    }
    if (errno == EINVAL || errno == ENOSYS) {
      return false;
    }
    throw failure("swap", a + " and " + b);
  }

  void remove_tree(const std::string& path) override {
    struct stat facts{};
    if (lstat(path.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode)) {
      for (const std::string& name : names_in(path)) {
        remove_tree(child_path(path, name));
      }
    }
    if (std::remove(path.c_str()) != 0 && !is_missing()) {
      throw failure("remove", path);
    }
  }

  bool remove_empty_folder(const std::string& path) override {
    if (rmdir(path.c_str()) == 0) {
      return true;
    }
    if (is_missing() || errno == ENOTEMPTY || errno == EEXIST) {
      return false;
    }
    throw failure("remove", path);
  }

  void make_folders(const std::string& path) override {
    int result = mkdir(path.c_str(), 0777);
    if (result != 0 && errno == ENOENT && path.find('/') != std::string::npos) {
      make_folders(std::string(parent_path(path)));
      result = mkdir(path.c_str(), 0777);
    }
    if (result == 0) {
      return;
    }
    if (errno != EEXIST) {
      throw failure("create the folder", path);
    }
    if (const auto found = status(path); !found || !found->is_folder) {
      throw execution_error(fmt::format("Cannot create the folder {}: a file has that name", path));
    }
  }

  void sync_file(const std::string& path) override {
    if (fdatasync(open_path(path, O_RDONLY, "sync").get()) != 0) {
      throw failure("sync", path);
    }
  }

  void sync_folder(const std::string& path) override {
    const Descriptor folder = open_path(path, O_RDONLY | O_DIRECTORY, "sync");
    // Some file systems cannot sync a folder, and say so with EINVAL.
    if (fsync(folder.get()) != 0 && errno != EINVAL) {
      throw failure("sync", path);
    }
  }
};

}  // namespace

FileSystem& local_file_system() {
  static LocalFileSystem instance;
  return instance;
}

}  // namespace hq
