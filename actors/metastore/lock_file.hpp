#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "actors/metastore/lock_queue.hpp"
#include "core/descriptor.hpp"

namespace hq {

/// The queue of claims, in a local file that all processes share. Each of these objects keeps one byte of it
/// locked while it lives, by which the others tell that its claims still count. Nothing is synced, since no
/// claim outlives a restart of the machine.
class LockFile {
 public:
  /// Creates the file if need be.
  explicit LockFile(std::string path);

  /// What marks this object's claims.
  int64_t owner() const { return owner_; }
  /// As of the last `update`.
  const LockQueue& queue() const { return queue_; }

  /// As one step among all processes: drops the claims of the dead, calls `change`, which tells whether it
  /// changed anything, and grants what can be granted.
  void update(const std::function<bool(LockQueue&)>& change);

 private:
  /// The file's start. A new queue is written beside the old one, so that a kill never leaves half of it.
  struct Header {
    uint64_t capacity = 0;
    uint64_t offset = 0;
    uint64_t size = 0;
    uint64_t checksum = 0;

    friend bool operator==(const Header&, const Header&) = default;
  };

  void enter() const;
  void load();
  bool drop_dead();
  void store();
  bool set_lock(int64_t byte, int type) const;
  void write_at(uint64_t offset, const void* bytes, size_t size) const;
  Error failure() const;

  std::string path_;
  Descriptor file_;
  int64_t owner_ = 0;
  Header header_;
  /// Whether `queue_` is what `header_` points to.
  bool is_loaded_ = false;
  LockQueue queue_;
};

}  // namespace hq
