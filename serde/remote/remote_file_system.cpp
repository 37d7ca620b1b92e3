#include "serde/remote/remote_file_system.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/statement_context.hpp"
#include "serde/remote/remote_input.hpp"
#include "serde/remote/spool.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

/// The store has retried already, so the error is not a passing one.
template <class Call>
auto asking_store(std::string_view action, const std::string& path, const Call& call) {
  try {
    return call();
  } catch (const std::exception& failure) {
    throw execution_error(fmt::format("Cannot {} {}: {}", action, path, failure.what()));
  }
}

/// Its reads never fall short.
class CheckedInput : public InputFile {
 public:
  CheckedInput(std::string path, std::unique_ptr<InputFile> file)
      : path_(std::move(path)), file_(std::move(file)) {}

  size_t read(uint64_t offset, std::span<char> into) const override {
    if (asking_store("read", path_, [&] { return file_->read(offset, into); }) != into.size()) {
      throw execution_error(fmt::format("Cannot read {}: it has become shorter", path_));
    }
    return into.size();
  }

 private:
  std::string path_;
  std::unique_ptr<InputFile> file_;
};

class SpooledOutput : public OutputFile {
 public:
  using Upload = std::function<void(const Spool&)>;

  SpooledOutput(std::string folder, Upload upload) : spool_(std::move(folder)), upload_(std::move(upload)) {}

  void append(std::string_view bytes) override { spool_.append(bytes); }
  void sync() override {}
  void close() override { upload_(spool_); }

 private:
  Spool spool_;
  Upload upload_;
};

std::string spool_folder() {
  const StatementContext& context = *StoreScope::current();
  const std::string folder = context.settings.text("hq.spill.dir");
  return folder.starts_with('/') || context.working_directory.empty()
             ? folder
             : child_path(context.working_directory, folder);
}

}  // namespace

std::optional<FileStatus> RemoteFileSystem::status(const std::string& path) {
  std::optional<FileStatus> found = asking_store("reach", path, [&] { return store_->status(inner(path)); });
  if (found) {
    found->path = path;
  }
  return found;
}

std::vector<FileStatus> RemoteFileSystem::list(const std::string& folder) {
  std::vector<FileStatus> entries = asking_store("list", folder, [&] { return store_->list(inner(folder)); });
  for (FileStatus& entry : entries) {
    entry.path.insert(0, root_);
  }
  std::ranges::sort(entries, {}, &FileStatus::path);
  return entries;
}

std::unique_ptr<InputFile> RemoteFileSystem::open(const std::string& path) {
  const std::optional<FileStatus> found = status(path);
  if (!found || found->is_folder) {
    throw execution_error(
        fmt::format("Cannot open {}: {}", path, found ? "Is a directory" : "No such file or directory"));
  }
  auto file = asking_store("open", path, [&] { return store_->open(inner(path), found->size); });
  return std::make_unique<RemoteInput>(std::make_unique<CheckedInput>(path, std::move(file)), found->size);
}

std::unique_ptr<OutputFile> RemoteFileSystem::create(const std::string& path) {
  if (status(path)) {
    throw execution_error(fmt::format("Cannot create {}: File exists", path));
  }
  return std::make_unique<SpooledOutput>(spool_folder(), [this, path](const Spool& content) {
    asking_store("write", path, [&] { store_->upload(inner(path), content, content.size()); });
  });
}

std::unique_ptr<OutputFile> RemoteFileSystem::reopen(const std::string& path) {
  throw unsupported(fmt::format("Appending to {}, which is not local,", path));
}

bool RemoteFileSystem::rename(const std::string& from, const std::string& to) {
  if (status(to)) {
    return false;
  }
  if (asking_store("move", from, [&] { return store_->rename(inner(from), inner(to)); })) {
    return true;
  }
  std::vector<std::pair<FileStatus, std::string>> copies;
  const std::vector<FileStatus> files = all_files_at(from);
  copies.reserve(files.size());
  for (const FileStatus& file : files) {
    copies.emplace_back(file, to + file.path.substr(from.size()));
  }
  if (copies.empty()) {
    if (!status(from)) {
      throw execution_error(fmt::format("Cannot move {}: No such file or directory", from));
    }
    make_folders(to);
  }
  copy_objects(copies);
  remove_as_listed(from, files);
  return true;
}

bool RemoteFileSystem::can_rename(const std::string& from, const std::string& to) {
  return store_root(from) == store_root(to);
}

void RemoteFileSystem::remove_tree(const std::string& path) {
  if (inner(path).empty()) {
    throw execution_error(fmt::format("Cannot remove {}: it is the whole store", path));
  }
  asking_store("remove", path, [&] { store_->remove_tree(inner(path)); });
}

bool RemoteFileSystem::remove_empty_folder(const std::string& path) {
  return !inner(path).empty() &&
         asking_store("remove", path, [&] { return store_->remove_empty_folder(inner(path)); });
}

void RemoteFileSystem::make_folders(const std::string& path) {
  if (!inner(path).empty()) {
    asking_store("create", path, [&] { store_->make_folders(inner(path)); });
  }
}

void RemoteFileSystem::copy(const FileStatus& from, const std::string& to) {
  FileStatus source = from;
  source.path = inner(from.path);
  if (!asking_store("copy", from.path, [&] { return store_->copy(source, inner(to)); })) {
    const auto content = open(from.path);
    asking_store("write", to, [&] { store_->upload(inner(to), *content, from.size); });
  }
}

std::string RemoteFileSystem::inner(const std::string& path) const {
  const std::string_view rest = std::string_view(path).substr(root_.size());
  return std::string(rest.substr(0, rest.find_last_not_of('/') + 1));
}

}  // namespace hq
