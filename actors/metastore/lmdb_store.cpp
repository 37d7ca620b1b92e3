#include "actors/metastore/lmdb_store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <lmdb.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include "core/descriptor.hpp"
#include "core/error.hpp"

namespace hq {

struct LmdbStore::Environment {
  std::string folder;
  std::unique_ptr<MDB_env, decltype(&mdb_env_close)> handle{nullptr, mdb_env_close};
  /// The map may be resized only while this process has no transaction.
  std::mutex transaction;
  size_t users = 0;
  bool read_only = false;
};

namespace {

/// Address space only. It holds some thousands of partitions, and doubles when it is full.
constexpr size_t first_map_size = size_t{8} << 20;
/// A reader has a slot only during a transaction, so this many processes can read in the same instant.
constexpr unsigned reader_slots = 1024;

/// LMDB's file locks are the process's, so a second open of one folder would break them.
struct OpenEnvironments {
  std::mutex mutex;
  std::list<LmdbStore::Environment> all;
};

OpenEnvironments& open_environments() {
  static OpenEnvironments environments;
  return environments;
}

/// The map must be resized before the transaction is tried again.
struct MapTooSmall {
  bool grown_elsewhere = false;
};

LmdbStore::CommitInterceptor commit_interceptor = nullptr;

void check(int status, const std::string& folder) {
  if (status == MDB_MAP_FULL || status == MDB_MAP_RESIZED) {
    throw MapTooSmall{status == MDB_MAP_RESIZED};
  }
  if (status == MDB_INVALID || status == MDB_CORRUPTED || status == MDB_PAGE_NOTFOUND) {
    throw execution_error(fmt::format(
        "The catalog in {} is damaged: {}. Move that folder away, and run RESTORE CATALOG FROM a backup",
        folder, mdb_strerror(status)));
  }
  if (status != MDB_SUCCESS) {
    throw execution_error(fmt::format("Cannot use the catalog in {}: {}", folder, mdb_strerror(status)));
  }
}

std::string real_path(const std::string& folder) {
  std::array<char, PATH_MAX> path{};
  check(realpath(folder.c_str(), path.data()) == nullptr ? errno : MDB_SUCCESS, folder);
  return path.data();
}

bool may_only_read(const std::string& folder) {
  const auto is_protected = [](const std::string& path) {
    return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0 && errno != ENOENT;
  };
  return is_protected(folder) || is_protected(folder + "/data.mdb") || is_protected(folder + "/lock.mdb");
}

/// LMDB would make the file with holes and map it, and touching a hole on a full disk kills the process.
void allocate_reader_table(const std::string& folder) {
  constexpr off_t slot_bytes = 64;
  const std::string path = folder + "/lock.mdb";
  const Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  check(file.is_open() ? MDB_SUCCESS : errno, folder);
  if (lseek(file.get(), 0, SEEK_END) < slot_bytes * (reader_slots + 2)) {
    check(posix_fallocate(file.get(), 0, slot_bytes * (reader_slots + 2)), folder);
  }
}

void open_environment(LmdbStore::Environment& environment) {
  const std::string& folder = environment.folder;
  environment.handle.reset();
  if (!environment.read_only) {
    allocate_reader_table(folder);
  }
  MDB_env* handle = nullptr;
  check(mdb_env_create(&handle), folder);
  std::unique_ptr<MDB_env, decltype(&mdb_env_close)> opening(handle, mdb_env_close);
  check(mdb_env_set_mapsize(handle, first_map_size), folder);
  check(mdb_env_set_maxreaders(handle, reader_slots), folder);
  const unsigned flags = environment.read_only ? MDB_RDONLY | MDB_NOLOCK : 0;
  check(mdb_env_open(handle, folder.c_str(), MDB_NOTLS | flags, 0666), folder);
  environment.handle = std::move(opening);
  // LMDB leaves this one open across exec, where a TRANSFORM program would inherit it.
  int descriptor = -1;
  check(mdb_env_get_fd(handle, &descriptor), folder);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

void grow_map(LmdbStore::Environment& environment, MapTooSmall map) {
  MDB_envinfo info;
  check(mdb_env_info(environment.handle.get(), &info), environment.folder);
  // A size of 0 adopts the one that another process has set.
  const int status =
      mdb_env_set_mapsize(environment.handle.get(), map.grown_elsewhere ? 0 : info.me_mapsize * 2);
  if (status != MDB_SUCCESS) {
    // It is left without a map.
    environment.handle.reset();
  }
  check(status, environment.folder);
}

MDB_val to_lmdb(std::string_view bytes) {
  return {bytes.size(), const_cast<char*>(bytes.data())};
}

std::string_view from_lmdb(const MDB_val& value) {
  return {static_cast<const char*>(value.mv_data), value.mv_size};
}

class LmdbTransaction final : public KeyValues {
 public:
  LmdbTransaction(LmdbStore::Environment& environment, unsigned flags) : folder_(environment.folder) {
    MDB_txn* handle = nullptr;
    const auto begin = [&] { return mdb_txn_begin(environment.handle.get(), nullptr, flags, &handle); };
    int status = environment.handle ? begin() : MDB_PANIC;
    // After a failed write of its root page, LMDB refuses all until it is opened again.
    if (status == MDB_PANIC) {
      open_environment(environment);
      status = begin();
    }
    // The slots of readers that were killed keep others out, and old pages from being used again.
    if (status == MDB_READERS_FULL || (status == MDB_SUCCESS && flags != MDB_RDONLY)) {
      mdb_reader_check(environment.handle.get(), nullptr);
    }
    check(status == MDB_READERS_FULL ? begin() : status, folder_);
    handle_.reset(handle);
    check(mdb_dbi_open(handle, nullptr, 0, &table_), folder_);
  }

  void commit() { check(mdb_txn_commit(handle_.release()), folder_); }

  std::optional<std::string_view> get(const std::string& key) override {
    MDB_val name = to_lmdb(key);
    MDB_val value;
    if (!found(mdb_get(handle_.get(), table_, &name, &value))) {
      return std::nullopt;
    }
    return from_lmdb(value);
  }

  void put(const std::string& key, std::string_view value) override {
    MDB_val name = to_lmdb(key);
    MDB_val bytes = to_lmdb(value);
    check(mdb_put(handle_.get(), table_, &name, &bytes, 0), folder_);
  }

  void erase(const std::string& key) override {
    MDB_val name = to_lmdb(key);
    found(mdb_del(handle_.get(), table_, &name, nullptr));
  }

  void walk(const std::string& first, const Walker& visit) override {
    MDB_cursor* opened = nullptr;
    check(mdb_cursor_open(handle_.get(), table_, &opened), folder_);
    const std::unique_ptr<MDB_cursor, decltype(&mdb_cursor_close)> cursor(opened, mdb_cursor_close);
    MDB_val key = to_lmdb(first);
    MDB_val value;
    MDB_cursor_op step = MDB_SET_RANGE;
    while (found(mdb_cursor_get(cursor.get(), &key, &value, step)) &&
           visit(from_lmdb(key), from_lmdb(value))) {
      step = MDB_NEXT;
    }
  }

 private:
  bool found(int status) const {
    if (status == MDB_NOTFOUND) {
      return false;
    }
    check(status, folder_);
    return true;
  }

  const std::string& folder_;
  std::unique_ptr<MDB_txn, decltype(&mdb_txn_abort)> handle_{nullptr, mdb_txn_abort};
  MDB_dbi table_ = 0;
};

}  // namespace

LmdbStore::LmdbStore(const std::string& folder) {
  const std::string real_folder = real_path(folder);
  OpenEnvironments& environments = open_environments();
  const std::lock_guard lock(environments.mutex);
  auto found = std::ranges::find(environments.all, real_folder, &Environment::folder);
  if (found == environments.all.end()) {
    std::list<Environment> fresh(1);
    found = fresh.begin();
    found->folder = real_folder;
    found->read_only = may_only_read(real_folder);
    open_environment(*found);
    environments.all.splice(environments.all.end(), fresh);
  }
  environment_ = &*found;
  ++environment_->users;
}

LmdbStore::~LmdbStore() {
  OpenEnvironments& environments = open_environments();
  const std::lock_guard lock(environments.mutex);
  --environment_->users;
  environments.all.remove_if([](const Environment& environment) { return environment.users == 0; });
}

void LmdbStore::read(const std::function<void(KeyValues&)>& body) {
  transact(MDB_RDONLY, body);
}

void LmdbStore::write(const std::function<void(KeyValues&)>& body) {
  if (commit_interceptor != nullptr) {
    commit_interceptor([&] { transact(0, body); });
  } else {
    transact(0, body);
  }
}

bool LmdbStore::is_read_only() const {
  return environment_->read_only;
}

void LmdbStore::intercept_commits(CommitInterceptor interceptor) {
  commit_interceptor = interceptor;
}

void LmdbStore::transact(unsigned flags, const std::function<void(KeyValues&)>& body) {
  const std::lock_guard lock(environment_->transaction);
  while (true) {
    try {
      LmdbTransaction transaction(*environment_, flags);
      body(transaction);
      transaction.commit();
      return;
    } catch (const MapTooSmall& map) {
      grow_map(*environment_, map);
    }
  }
}

}  // namespace hq
