#pragma once

#include <memory>
#include <string>

#include "serde/remote/remote_store.hpp"

namespace hq {

/// A store behind the paths that start with `root`. On an object store `rename` copies and deletes, and so is
/// not atomic.
class RemoteFileSystem final : public FileSystem {
 public:
  RemoteFileSystem(std::string root, std::unique_ptr<RemoteStore> store)
      : root_(std::move(root)), store_(std::move(store)) {}

  std::optional<FileStatus> status(const std::string& path) override;
  std::vector<FileStatus> list(const std::string& folder) override;
  std::unique_ptr<InputFile> open(const std::string& path) override;
  /// The file appears when it is closed.
  std::unique_ptr<OutputFile> create(const std::string& path) override;
  std::unique_ptr<OutputFile> reopen(const std::string& path) override;
  bool rename(const std::string& from, const std::string& to) override;
  bool can_rename(const std::string& from, const std::string& to) override;
  bool exchange(const std::string& /*a*/, const std::string& /*b*/) override { return false; }
  void remove_tree(const std::string& path) override;
  bool remove_empty_folder(const std::string& path) override;
  void make_folders(const std::string& path) override;
  /// What a store has acknowledged is as safe as it gets.
  void sync_file(const std::string& /*path*/) override {}
  void sync_folder(const std::string& /*path*/) override {}

  /// Within this store. It needs no `StoreScope`.
  void copy(const FileStatus& from, const std::string& to);

 private:
  std::string inner(const std::string& path) const;

  std::string root_;
  std::unique_ptr<RemoteStore> store_;
};

}  // namespace hq
