#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/catalog.hpp"

// The locks that sessions take on a warehouse. docs/guarantees.md has the table of their conflicts.
namespace hq {

/// The numbers are stored in the lock file.
enum class LockMode : uint8_t {
  /// The files that the holder has listed must stay.
  read,
  /// Nobody may write.
  shared,
  append,
  /// Nobody else may write. It becomes `exclusive` for the commit.
  rewrite,
  exclusive,
  /// The last two are held for moments: while a statement lists a table's files, and while one commits.
  listing,
  commit,
};

struct TableLock {
  /// Names that each end in a slash: `shop/sales/day=1/`. The lock covers every path that starts with it, so
  /// the empty one is the whole warehouse.
  std::string path;
  LockMode mode = LockMode::read;

  bool overlaps(const TableLock& other) const {
    return path.starts_with(other.path) || other.path.starts_with(path);
  }
  /// The path without any partition.
  std::string_view table_path() const;
  /// Whether it is on a temporary table.
  bool is_private() const { return path.starts_with('.'); }
  /// As SHOW LOCKS has it: `shop@sales@day=1`.
  std::string name() const;

  friend auto operator<=>(const TableLock&, const TableLock&) = default;
};

TableLock database_lock(std::string_view database, LockMode mode);
/// `values` are those of the first partition keys, or of all.
TableLock table_lock(const Table& table, LockMode mode, const StatementContext& context,
                     std::span<const std::string> values = {});
/// On the narrowest folder that holds all partitions of a pattern.
TableLock pattern_lock(const Table& table, LockMode mode, const StatementContext& context,
                       std::span<const std::optional<std::string>> pattern);

/// As SHOW LOCKS has it.
std::string_view lock_mode_name(LockMode mode);

/// Locks that are granted together, or waited for together.
struct LockClaim {
  /// The numbers are stored in the lock file.
  enum class Kind : uint8_t {
    /// What a statement reads and writes.
    statement,
    /// Taken by LOCK.
    session,
    /// What a statement rewrites, for its commit.
    upgrade,
    /// In the mode `listing` or `commit`. Its holder waits for nothing.
    turn,
  };
  Kind kind = Kind::statement;
  std::vector<TableLock> locks;
  bool granted = false;
  std::string user;
  std::string session_id;
  std::string statement_id;
  int64_t process = 0;
  /// When it was asked for, in seconds since 1970.
  int64_t since = 0;
};

/// Holds locks for the statement of `catalog`, for code that changes tables without a driver.
class HeldLocks {
 public:
  /// Waits, until the statement is cancelled or `hq.lock.wait.seconds` have passed.
  HeldLocks(Catalog& catalog, std::vector<TableLock> locks);
  ~HeldLocks();
  HeldLocks(const HeldLocks&) = delete;
  HeldLocks& operator=(const HeldLocks&) = delete;

 private:
  Catalog& catalog_;
};

}  // namespace hq
