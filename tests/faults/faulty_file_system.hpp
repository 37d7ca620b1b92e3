#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <set>
#include <string>

#include "serde/file_system.hpp"

namespace hq {

enum class Fault : uint8_t {
  none,
  /// The process dies by SIGKILL.
  kill,
  /// From the step on, nothing that needs room works.
  full_disk,
  /// The one step fails, which may be a read.
  io_error,
  /// From the step on, nothing works.
  broken_disk,
  /// `on_interrupt` is called, and the step goes on.
  interrupt,
};

/// Stands in for the local file system, and takes the catalog's writes too, while it lives. Each call is a
/// step, and so are the moments before and after a write of the catalog. It also keeps track of what a power
/// cut would lose. Folders named `far` are another file system.
class FaultyFileSystem final : public FileSystem {
 public:
  /// The fault strikes after `good_steps`. Reads count only for `io_error`.
  FaultyFileSystem(Fault fault, int good_steps, std::function<void()> on_interrupt = {});
  ~FaultyFileSystem() override;

  bool has_struck() const;
  /// Ends the fault.
  void repair();
  /// Counts a file as written and not synced, once it is moved.
  void distrust(const std::string& path);
  /// A path that was not on disk yet when the catalog was written; empty if there was none.
  std::string unsynced_at_commit() const;

  std::optional<FileStatus> status(const std::string& path) override;
  bool has_name(const std::string& path) override;
  std::vector<FileStatus> list(const std::string& folder) override;
  std::unique_ptr<InputFile> open(const std::string& path) override;
  std::unique_ptr<OutputFile> create(const std::string& path) override;
  std::unique_ptr<OutputFile> reopen(const std::string& path) override;
  bool rename(const std::string& from, const std::string& to) override;
  bool can_rename(const std::string& from, const std::string& to) override;
  bool exchange(const std::string& a, const std::string& b) override;
  void remove_tree(const std::string& path) override;
  bool remove_empty_folder(const std::string& path) override;
  void make_folders(const std::string& path) override;
  void sync_file(const std::string& path) override;
  void sync_folder(const std::string& path) override;

 private:
  enum class Step : uint8_t { reads, changes, needs_room };
  class Input;
  class Output;

  FileSystem& take(Step step);
  void note(std::set<std::string>& paths, const std::string& path);
  static void write_catalog(const std::function<void()>& write);

  mutable std::mutex mutex_;
  Fault fault_;
  int steps_left_;
  std::function<void()> on_interrupt_;
  std::set<std::string> distrusted_;
  std::set<std::string> unsynced_content_;
  std::set<std::string> unsynced_names_;
  std::string unsynced_at_commit_;
};

}  // namespace hq
