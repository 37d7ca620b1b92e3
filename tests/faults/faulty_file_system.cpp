#include "tests/faults/faulty_file_system.hpp"

#include <csignal>
#include <utility>

#include "actors/messages/location.hpp"
#include "actors/metastore/lmdb_store.hpp"
#include "core/passing_failure.hpp"

namespace hq {
namespace {

bool is_far(const std::string& path) {
  return (path + "/").find("/far/") != std::string::npos;
}

/// Whether losing it would change nothing that a statement has promised.
bool is_disposable(const std::string& path) {
  return path.find("/.hq-staging-") != std::string::npos || path.find("/.hq/scratch") != std::string::npos;
}

/// Lets what `paths` holds below `from` follow a rename.
void move_paths(std::set<std::string>& paths, const std::string& from, const std::string& to) {
  for (const std::string& path : std::exchange(paths, {})) {
    paths.insert(is_within(path, from) ? to + path.substr(from.size()) : path);
  }
}

}  // namespace

class FaultyFileSystem::Input : public InputFile {
 public:
  Input(FaultyFileSystem& files, std::unique_ptr<InputFile> file) : files_(files), file_(std::move(file)) {}

  size_t read(uint64_t offset, std::span<char> into) const override {
    files_.take(Step::reads);
    return file_->read(offset, into);
  }

 private:
  FaultyFileSystem& files_;
  std::unique_ptr<InputFile> file_;
};

class FaultyFileSystem::Output : public OutputFile {
 public:
  Output(FaultyFileSystem& files, std::string path, std::unique_ptr<OutputFile> file)
      : files_(files), path_(std::move(path)), file_(std::move(file)) {}

  /// A fault strikes in the middle.
  void append(std::string_view bytes) override {
    files_.note(files_.unsynced_content_, path_);
    file_->append(bytes.substr(0, bytes.size() / 2));
    files_.take(Step::needs_room);
    file_->append(bytes.substr(bytes.size() / 2));
  }

  void sync() override { files_.sync_file(path_); }

  void close() override {
    files_.take(Step::reads);
    file_->close();
  }

 private:
  FaultyFileSystem& files_;
  std::string path_;
  std::unique_ptr<OutputFile> file_;
};

FaultyFileSystem::FaultyFileSystem(Fault fault, int good_steps, std::function<void()> on_interrupt)
    : fault_(fault), steps_left_(good_steps), on_interrupt_(std::move(on_interrupt)) {
  replace_local_file_system(this);
  LmdbStore::intercept_commits(write_catalog);
}

FaultyFileSystem::~FaultyFileSystem() {
  LmdbStore::intercept_commits(nullptr);
  replace_local_file_system(nullptr);
}

bool FaultyFileSystem::has_struck() const {
  const std::scoped_lock lock(mutex_);
  return steps_left_ < 0;
}

void FaultyFileSystem::repair() {
  const std::scoped_lock lock(mutex_);
  fault_ = Fault::none;
}

void FaultyFileSystem::distrust(const std::string& path) {
  note(distrusted_, path);
}

std::string FaultyFileSystem::unsynced_at_commit() const {
  const std::scoped_lock lock(mutex_);
  return unsynced_at_commit_;
}

FileSystem& FaultyFileSystem::take(Step step) {
  std::unique_lock lock(mutex_);
  const bool counts = fault_ != Fault::none && (step != Step::reads || fault_ == Fault::io_error);
  const bool strikes = counts && steps_left_-- == 0;
  if (strikes && fault_ == Fault::kill) {
    raise(SIGKILL);
  }
  if ((strikes && fault_ == Fault::io_error) || (steps_left_ < 0 && fault_ == Fault::broken_disk)) {
    throw system_failure("Injected: Input/output error", EIO);
  }
  if (steps_left_ < 0 && fault_ == Fault::full_disk && step == Step::needs_room) {
    throw system_failure("Injected: No space left on device", ENOSPC);
  }
  if (strikes && fault_ == Fault::interrupt) {
    lock.unlock();
    on_interrupt_();
  }
  return local_file_system();
}

void FaultyFileSystem::note(std::set<std::string>& paths, const std::string& path) {
  const std::scoped_lock lock(mutex_);
  paths.insert(path);
}

void FaultyFileSystem::write_catalog(const std::function<void()>& write) {
  auto& files = dynamic_cast<FaultyFileSystem&>(file_system_for("/"));
  files.take(Step::needs_room);
  {
    const std::scoped_lock lock(files.mutex_);
    for (const auto* paths : {&files.unsynced_content_, &files.unsynced_names_}) {
      for (const std::string& path : *paths) {
        if (!is_disposable(path) && path.find("/.hq-removed-") == std::string::npos) {
          files.unsynced_at_commit_ = path;
        }
      }
    }
  }
  write();
  // A write can fail after it has reached the disk.
  files.take(Step::needs_room);
}

std::optional<FileStatus> FaultyFileSystem::status(const std::string& path) {
  return take(Step::reads).status(path);
}

bool FaultyFileSystem::has_name(const std::string& path) {
  return take(Step::reads).has_name(path);
}

std::vector<FileStatus> FaultyFileSystem::list(const std::string& folder) {
  return take(Step::reads).list(folder);
}

std::unique_ptr<InputFile> FaultyFileSystem::open(const std::string& path) {
  return std::make_unique<Input>(*this, take(Step::reads).open(path));
}

std::unique_ptr<OutputFile> FaultyFileSystem::create(const std::string& path) {
  auto file = std::make_unique<Output>(*this, path, take(Step::needs_room).create(path));
  note(unsynced_names_, path);
  return file;
}

std::unique_ptr<OutputFile> FaultyFileSystem::reopen(const std::string& path) {
  return std::make_unique<Output>(*this, path, take(Step::reads).reopen(path));
}

bool FaultyFileSystem::rename(const std::string& from, const std::string& to) {
  if (is_far(from) != is_far(to)) {
    throw internal_error("A rename between file systems: " + from + " to " + to);
  }
  if (!take(Step::changes).rename(from, to)) {
    return false;
  }
  const std::scoped_lock lock(mutex_);
  if (distrusted_.erase(from) > 0 && !is_far(from)) {
    unsynced_content_.insert(from);
  }
  move_paths(unsynced_content_, from, to);
  move_paths(unsynced_names_, from, to);
  unsynced_names_.insert({from, to});
  return true;
}

bool FaultyFileSystem::can_rename(const std::string& from, const std::string& to) {
  return take(Step::reads).can_rename(from, to) && is_far(from) == is_far(to);
}

bool FaultyFileSystem::exchange(const std::string& a, const std::string& b) {
  return take(Step::changes).exchange(a, b);
}

/// Entry by entry, so that a fault can leave a part.
void FaultyFileSystem::remove_tree(const std::string& path) {
  for (const FileStatus& child : local_file_system().list(path)) {
    remove_tree(child.path);
  }
  take(Step::changes).remove_tree(path);
}

bool FaultyFileSystem::remove_empty_folder(const std::string& path) {
  return take(Step::changes).remove_empty_folder(path);
}

void FaultyFileSystem::make_folders(const std::string& path) {
  if (!local_file_system().status(path)) {
    make_folders(std::string(parent_path(path)));
    take(Step::needs_room).make_folders(path);
    note(unsynced_names_, path);
  }
}

// No power is cut here, so these two spare the time of a real sync.
void FaultyFileSystem::sync_file(const std::string& path) {
  take(Step::needs_room);
  const std::scoped_lock lock(mutex_);
  unsynced_content_.erase(path);
  distrusted_.erase(path);
}

void FaultyFileSystem::sync_folder(const std::string& path) {
  take(Step::changes);
  const std::scoped_lock lock(mutex_);
  std::erase_if(unsynced_names_, [&](const std::string& name) { return parent_path(name) == path; });
}

}  // namespace hq
