#include "actors/metastore/lmdb_store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <lmdb.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include "core/error.hpp"

namespace hq {

struct LmdbStore::Environment {
  std::string folder;
  std::unique_ptr<MDB_env, decltype(&mdb_env_close)> handle{nullptr, mdb_env_close};
  /// The map may be resized only while this process has no transaction.
  std::mutex transaction;
  size_t users = 0;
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

void check(int status, const std::string& folder) {
  if (status == MDB_MAP_FULL || status == MDB_MAP_RESIZED) {
    throw MapTooSmall{status == MDB_MAP_RESIZED};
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

void open_environment(LmdbStore::Environment& environment) {
  const std::string& folder = environment.folder;
  MDB_env* handle = nullptr;
  check(mdb_env_create(&handle), folder);
  environment.handle.reset(handle);
  check(mdb_env_set_mapsize(handle, first_map_size), folder);
  check(mdb_env_set_maxreaders(handle, reader_slots), folder);
  check(mdb_env_open(handle, folder.c_str(), MDB_NOTLS, 0666), folder);
  // LMDB leaves this one open across exec, where a TRANSFORM program would inherit it.
  int descriptor = -1;
  check(mdb_env_get_fd(handle, &descriptor), folder);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

MDB_val to_lmdb(std::string_view bytes) {
  return {bytes.size(), const_cast<char*>(bytes.data())};
}

std::string_view from_lmdb(const MDB_val& value) {
  return {static_cast<const char*>(value.mv_data), value.mv_size};
}

class LmdbTransaction final : public KeyValues {
 public:
  LmdbTransaction(const LmdbStore::Environment& environment, unsigned flags) : folder_(environment.folder) {
    MDB_txn* handle = nullptr;
    check(mdb_txn_begin(environment.handle.get(), nullptr, flags, &handle), folder_);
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
  // The slot of a reader that was killed would keep old pages from being used again.
  check(mdb_reader_check(environment_->handle.get(), nullptr), environment_->folder);
  transact(0, body);
}

void LmdbStore::transact(unsigned flags, const std::function<void(KeyValues&)>& body) {
  const std::lock_guard lock(environment_->transaction);
  MDB_env* handle = environment_->handle.get();
  while (true) {
    try {
      LmdbTransaction transaction(*environment_, flags);
      body(transaction);
      transaction.commit();
      return;
    } catch (const MapTooSmall& map) {
      MDB_envinfo info;
      check(mdb_env_info(handle, &info), environment_->folder);
      // A size of 0 adopts the one that another process has set.
      check(mdb_env_set_mapsize(handle, map.grown_elsewhere ? 0 : info.me_mapsize * 2), environment_->folder);
    }
  }
}

}  // namespace hq
