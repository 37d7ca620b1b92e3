#pragma once

#include <functional>
#include <string>

#include "actors/metastore/key_values.hpp"

namespace hq {

/// An LMDB environment whose map grows as needed. Any number of processes, and of stores in one process, may
/// share a folder. Thread-safe.
class LmdbStore {
 public:
  /// The most bytes of a key.
  static constexpr size_t max_key_size = 511;

  /// The folder exists.
  explicit LmdbStore(const std::string& folder);
  ~LmdbStore();
  LmdbStore(const LmdbStore&) = delete;
  LmdbStore& operator=(const LmdbStore&) = delete;

  /// Each runs `body` in one transaction; they do not nest.
  void read(const std::function<void(KeyValues&)>& body);
  /// The changes are on disk when it returns, and void if `body` throws. `body` may be run again.
  void write(const std::function<void(KeyValues&)>& body);

  struct Environment;

 private:
  void transact(unsigned flags, const std::function<void(KeyValues&)>& body);

  Environment* environment_;
};

}  // namespace hq
