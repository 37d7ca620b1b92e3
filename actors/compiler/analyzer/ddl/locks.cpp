#include <fmt/core.h>

#include <algorithm>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/partition_clauses.hpp"

namespace hq {
namespace {

/// A lock is on a folder, so the clause may leave only the last keys open.
TableLock named_lock(const Table& table, const PartitionPattern& pattern, LockMode mode,
                     const DdlAnalysis& analysis) {
  if (!std::ranges::is_partitioned(pattern, [](const auto& value) { return value.has_value(); })) {
    throw semantic_error("The PARTITION clause of a lock must give a value to every key before its last");
  }
  return pattern_lock(table, mode, analysis.context, pattern);
}

/// What was locked may have been dropped or renamed since.
TableLock lock_to_release(const ast::Lock& lock, const DdlAnalysis& analysis) {
  if (lock.name.name.empty()) {
    return database_lock(lock.name.database, LockMode::shared);
  }
  if (lock.partition.empty() && !analysis.catalog.find_table(lock.name.database, lock.name.name)) {
    const std::string& database = lock.name.database.empty() ? analysis.context.database : lock.name.database;
    return table_lock({.database = database, .name = lock.name.name}, LockMode::shared, analysis.context);
  }
  const TablePtr table = analysis.stored_table(lock.name);
  return named_lock(*table, partition_values(lock.partition, *table, analysis.context), LockMode::shared,
                    analysis);
}

}  // namespace

StatementPlan plan_ddl(const ast::Lock& lock, const DdlAnalysis& analysis) {
  if (lock.mode == ast::Lock::Mode::unlock) {
    return ddl_plan(ddl::Unlock{lock_to_release(lock, analysis)});
  }
  const LockMode mode = lock.mode == ast::Lock::Mode::shared ? LockMode::shared : LockMode::exclusive;
  if (lock.name.name.empty()) {
    return ddl_plan(ddl::KeepLock{
        database_lock(analysis.catalog.database(lock.name.database, lock.name.range)->name, mode)});
  }
  const TablePtr table = analysis.stored_table(lock.name);
  if (table->kind == TableKind::view) {
    throw semantic_error(fmt::format("{} is a view: lock the tables that it reads", table->qualified_name()),
                         lock.name.range);
  }
  return ddl_plan(
      ddl::KeepLock{named_lock(*table, checked_pattern(lock.partition, *table, analysis), mode, analysis)});
}

StatementPlan plan_lock_list(const ast::Show& show, const DdlAnalysis& analysis) {
  ddl::ShowLocks list{.extended = show.extended};
  if (!show.database.empty()) {
    list.scope = database_lock(analysis.catalog.database(show.database.text, show.database.range)->name,
                               LockMode::read);
  } else if (!show.table.name.empty()) {
    const TablePtr table = analysis.stored_table(show.table);
    list.scope = named_lock(*table, partition_values(show.partition, *table, analysis.context),
                            LockMode::read, analysis);
  }
  std::vector<std::string> columns = {"tab_name", "mode"};
  if (show.extended) {
    columns.insert(columns.end(), {"state", "kind", "user", "process", "session", "statement", "since"});
  }
  return ddl_plan(std::move(list), std::move(columns));
}

}  // namespace hq
