#pragma once

#include <list>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "actors/messages/catalog_requests.hpp"
#include "actors/tasks/move/staging_folder.hpp"

namespace hq {

/// What becomes of removed files.
enum class Disposal : uint8_t { erase, trash };

/// For the files of a table that is dropped or truncated, or of its partitions. `purge` is the statement's
/// PURGE.
Disposal disposal_of(const Table& table, bool purge);

/// Holds the warehouse's write lock and gathers changes of files and records, which `commit` makes all or
/// none of. While it lives, no other statement changes the catalog.
class Transaction {
 public:
  /// Waits for the lock, and first for the readers of what the statement rewrites, until the statement is
  /// cancelled or `hq.lock.wait.seconds` have passed. The statement's read locks end here.
  explicit Transaction(Catalog& catalog);
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  /// The table as it is now. Throws if it was dropped, or stores its rows otherwise than `seen` did.
  TablePtr current(const Table& seen);

  void change(CatalogChange change);
  TablePtr put(Table table);
  void put(const TablePtr& table, Partition partition);

  void make_folder(const std::string& path);
  /// Removes a file or folder, if it exists. One that holds the warehouse stays, with a warning.
  void remove(const std::string& path, Disposal disposal = Disposal::erase);
  /// Removes the empty folders above `path` and below `root` after the commit.
  void vacate_above(std::string_view path, std::string_view root);
  /// Removes a folder after the commit if it is empty.
  void vacate(const std::string& path);
  /// Removes all that a folder holds now, but for hidden names.
  void clear(const std::string& folder, Disposal disposal = Disposal::erase);
  /// Removes a file in or below `folder`, so that `add_file` may use its name.
  void remove_file(const std::string& file, const std::string& folder);
  /// Moves a file into `folder`, across file systems too. A name that is taken gets `_copy_1` and so on.
  void add_file(const std::string& file, const std::string& folder, std::string_view name);
  /// Throws if `to` exists. A missing `from` stands for an empty folder.
  void move_folder(const std::string& from, const std::string& to);

  void commit();

 private:
  /// The names that a folder will hold.
  struct Names {
    std::set<std::string> old;
    std::set<std::string> added;
    /// Of files that are removed, and whose names cannot be used again yet.
    std::set<std::string> leaving;
  };

  Names& names_in(const std::string& folder);
  void free_name(const std::string& folder, const std::string& name);

  Catalog& catalog_;
  Commit commit_;
  std::map<std::string, Disposal> removals_;
  std::map<std::string, Names> folders_;
  std::list<StagingFolder> bridges_;
};

/// Notes that a table's or a partition's files have changed.
void mark_written(Properties& properties, const StatementContext& context);

}  // namespace hq
