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

  /// Whether this process may not write the folder. Writers then cannot see its reads, so the caller must
  /// keep them out.
  bool is_read_only() const;

  /// For tests that inject faults: every `write` is left to `interceptor`, or with null no longer.
  using CommitInterceptor = void (*)(const std::function<void()>& write);
  static void intercept_commits(CommitInterceptor interceptor);

  struct Environment;

 private:
  void transact(unsigned flags, const std::function<void(KeyValues&)>& body);

  Environment* environment_;
};

}  // namespace hq
