#include "serde/remote/stores.hpp"

#include <fmt/core.h>

#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <set>

#include "serde/columnar/module_loader.hpp"
#include "serde/remote/remote_file_system.hpp"
#include "serde/remote/store_settings.hpp"

namespace hq {
namespace {

constexpr size_t copies_at_a_time = 16;

thread_local const StatementContext* scope_context = nullptr;
/// The scope's latest store, since finding one reads Hadoop's files.
thread_local std::string latest_root;
thread_local FileSystem* latest_store = nullptr;

bool is_hdfs_path(std::string_view path) {
  return path.starts_with("hdfs://") || path.starts_with("webhdfs://") || path.starts_with("swebhdfs://");
}

void check_root(std::string_view root) {
  const size_t scheme_end = root.find("://") + 3;
  if (!is_hdfs_path(root) && !is_object_path(root)) {
    throw unsupported(fmt::format("A path that starts with {}", root.substr(0, scheme_end)));
  }
  if (root.find('@') != std::string_view::npos || (is_object_path(root) && root.rfind(':') >= scheme_end)) {
    // The path is left out, since it may hold a secret.
    throw semantic_error("A path cannot hold a user, a key or a bucket's port. Use the fs.s3a.* settings");
  }
  if (is_object_path(root) && root.size() == scheme_end) {
    throw semantic_error(fmt::format("A bucket's name must follow {}", root));
  }
}

/// Clients keep their connections, so there is one for each address. They are never destroyed, since their
/// libraries may be gone by then.
template <class Address>
FileSystem& connected_store(const std::string& root, const Address& address,
                            std::unique_ptr<RemoteStore> (*connect)(const Address&)) {
  static std::mutex mutex;
  static auto& stores = *new std::map<std::pair<std::string, Address>, std::unique_ptr<FileSystem>>;
  std::unique_lock lock(mutex);
  if (const auto known = stores.find({root, address}); known != stores.end()) {
    return *known->second;
  }
  lock.unlock();
  std::unique_ptr<RemoteStore> store;
  try {
    store = connect(address);
  } catch (const std::exception& failure) {
    throw execution_error(fmt::format("Cannot reach {}: {}", root, failure.what()));
  }
  auto made = std::make_unique<RemoteFileSystem>(root, std::move(store));
  lock.lock();
  return *stores.try_emplace({root, address}, std::move(made)).first->second;
}

void add_files_at(const FileStatus& entry, std::vector<FileStatus>& files) {
  if (!entry.is_folder) {
    files.push_back(entry);
    return;
  }
  for (const FileStatus& child : file_system_for(entry.path).list(entry.path)) {
    add_files_at(child, files);
  }
}

}  // namespace

bool is_remote_path(std::string_view path) {
  const size_t scheme_end = path.starts_with('/') ? std::string_view::npos : path.find("://");
  return scheme_end != std::string_view::npos && path.find('/') > scheme_end;
}

bool is_object_path(std::string_view path) {
  return path.starts_with("s3://") || path.starts_with("s3a://");
}

std::string_view store_root(std::string_view path) {
  return is_remote_path(path) ? path.substr(0, path.find('/', path.find("://") + 3)) : std::string_view();
}

StoreScope::StoreScope(const StatementContext* context) : outer_(std::exchange(scope_context, context)) {
  latest_store = nullptr;
}

StoreScope::~StoreScope() {
  scope_context = outer_;
  latest_store = nullptr;
}

const StatementContext* StoreScope::current() {
  return scope_context;
}

FileSystem& remote_file_system(std::string_view path) {
  if (latest_store != nullptr && store_root(path) == latest_root) {
    return *latest_store;
  }
  std::string root(store_root(path));
  check_root(root);
  if (scope_context == nullptr) {
    throw execution_error(fmt::format("Cannot use {} here: the path must be local", path));
  }
  const ColumnarModule& module = columnar_module();
  latest_store = is_object_path(root)
                     ? &connected_store(root, s3_address(root, *scope_context), module.connect_s3)
                     : &connected_store(root, hdfs_address(root, *scope_context), module.connect_hdfs);
  latest_root = std::move(root);
  return *latest_store;
}

std::string qualified_location(std::string path, const StatementContext& context) {
  if (is_remote_path(path)) {
    check_root(store_root(path));
  }
  constexpr std::string_view hostless = "hdfs://";
  return store_root(path) == hostless ? path.insert(hostless.size(), default_cluster(context)) : path;
}

void copy_objects(std::span<const std::pair<FileStatus, std::string>> copies) {
  std::vector<RemoteFileSystem*> stores;
  for (const auto& [from, to] : copies) {
    stores.push_back(&dynamic_cast<RemoteFileSystem&>(remote_file_system(to)));
  }
  std::atomic<size_t> taken = 0;
  const auto copy_some = [&] {
    try {
      for (size_t next = taken++; next < copies.size(); next = taken++) {
        stores[next]->copy(copies[next].first, copies[next].second);
      }
    } catch (...) {
      taken = copies.size();
      throw;
    }
  };
  // After a failure their destructors wait, so that no copy is under way when the caller undoes them.
  std::vector<std::future<void>> copiers(std::min(copies_at_a_time, copies.size()));
  std::ranges::generate(copiers, [&] { return std::async(std::launch::async, copy_some); });
  for (std::future<void>& copier : copiers) {
    copier.get();
  }
}

std::vector<FileStatus> all_files_at(const std::string& path) {
  std::vector<FileStatus> files;
  if (const std::optional<FileStatus> top = file_system_for(path).status(path)) {
    add_files_at(*top, files);
  }
  return files;
}

void remove_as_listed(const std::string& path, std::span<const FileStatus> listed) {
  std::set<std::pair<std::string_view, int64_t>> known;
  for (const FileStatus& file : listed) {
    known.emplace(file.path, file.modified);
  }
  FileSystem& store = file_system_for(path);
  std::vector<FileStatus> files = all_files_at(path);
  if (std::erase_if(
          files, [&](const FileStatus& file) { return !known.contains({file.path, file.modified}); }) == 0) {
    return store.remove_tree(path);
  }
  for (const FileStatus& file : files) {
    store.remove_tree(file.path);
  }
}

}  // namespace hq
