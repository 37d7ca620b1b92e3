#include "actors/driver/needed_locks.hpp"

#include <set>
#include <unordered_set>

#include "actors/messages/ddl_operations.hpp"
#include "actors/messages/statement_plan.hpp"
#include "actors/messages/task_dag.hpp"

namespace hq {
namespace {

/// Beyond this the whole table is locked, which keeps the queue of all sessions short.
constexpr size_t most_partition_locks = 128;

class LockList {
 public:
  explicit LockList(const StatementContext& context) : context_(context) {}

  std::vector<TableLock> locks() const { return {locks_.begin(), locks_.end()}; }

  void add_listings(const StatementPlan& plan) {
    std::vector<PlanPtr> unvisited = plan.sinks;
    unvisited.push_back(plan.result);
    for (const SharedPlan& shared : plan.shared) {
      unvisited.push_back(shared.plan);
    }
    std::unordered_set<const Plan*> visited = {nullptr};
    while (!unvisited.empty()) {
      const PlanPtr node = std::move(unvisited.back());
      unvisited.pop_back();
      if (visited.insert(node.get()).second) {
        if (const auto* scan = node->as<TableScan>()) {
          add(*scan->table, LockMode::listing);
        }
        unvisited.insert(unvisited.end(), node->inputs.begin(), node->inputs.end());
      }
    }
  }

  void add_read(const TableScan& scan) {
    add(*scan.table, LockMode::listing);
    if (scan.table->partition_keys.empty()) {
      add(*scan.table, LockMode::read);
    }
    add_each(*scan.table, LockMode::read, scan.partitions);
  }

  void add_write(const Destination& destination) {
    if (destination.kind != Destination::Kind::directory) {
      const bool only_appends = destination.kind == Destination::Kind::table && !destination.overwrite;
      // A MERGE's inserts depend on what the whole table holds.
      add(*destination.table, only_appends ? LockMode::append : LockMode::rewrite,
          destination.kind == Destination::Kind::table ? destination.partition : PartitionPattern());
    }
  }

  void operator()(const ddl::DropDatabase& op) { locks_.insert(database_lock(op.name, LockMode::rewrite)); }
  void operator()(const ddl::CreateTable& op) { add(*op.table, LockMode::append); }
  void operator()(const ddl::AlterTable& op) { add(*op.before, LockMode::rewrite); }
  void operator()(const ddl::RenameTable& op) {
    add(*op.table, LockMode::rewrite);
    add({.database = op.database, .name = op.name, .temporary = op.table->temporary}, LockMode::rewrite);
  }
  void operator()(const ddl::DropTable& op) { add(*op.table, LockMode::rewrite); }
  void operator()(const ddl::AddPartitions& op) { add_each(*op.table, LockMode::append, op.partitions); }
  void operator()(const ddl::AlterPartitions& op) { add_each(*op.table, LockMode::rewrite, op.before); }
  void operator()(const ddl::DropPartitions& op) { add_each(*op.table, LockMode::rewrite, op.partitions); }
  void operator()(const ddl::RenamePartition& op) {
    add_each(*op.table, LockMode::rewrite, std::vector{op.from, op.to});
  }
  void operator()(const ddl::ExchangePartitions& op) {
    add_each(*op.source, LockMode::rewrite, op.partitions);
    add_each(*op.target, LockMode::rewrite, op.partitions);
  }
  void operator()(const ddl::Truncate& op) { add(*op.table, LockMode::rewrite, op.partitions); }
  void operator()(const ddl::RewriteFiles& op) {
    locks_.insert(table_lock(*op.table, LockMode::rewrite, context_,
                             op.partition ? op.partition->values : PartitionValues()));
  }
  void operator()(const ddl::CheckPartitions& op) {
    for (const TablePtr& table : op.tables) {
      add(*table, op.repair ? LockMode::append : LockMode::listing);
    }
  }
  void operator()(const ddl::Load& op) {
    locks_.insert(
        table_lock(*op.table, op.overwrite ? LockMode::rewrite : LockMode::append, context_, op.partition));
  }
  void operator()(const ddl::Export& op) { add(*op.table, LockMode::shared, op.partitions); }
  void operator()(const ddl::Import& op) { add(*op.table, LockMode::rewrite); }
  void operator()(const ddl::Analyze& op) { add(*op.table, LockMode::shared, op.partitions); }
  void operator()(const ddl::KeepLock& op) { locks_.insert(op.lock); }
  void operator()(const ddl::RestoreCatalog&) { locks_.insert({"", LockMode::rewrite}); }
  void operator()(const ddl::CheckCatalog&) { locks_.insert({"", LockMode::listing}); }
  /// The others touch no table's files, and a commit is atomic by itself.
  void operator()(const auto&) {}

 private:
  static const PartitionValues& values_of(const PartitionValues& values) { return values; }
  static const PartitionValues& values_of(const PartitionPtr& partition) { return partition->values; }

  void add(const Table& table, LockMode mode, const PartitionPattern& pattern = {}) {
    locks_.insert(pattern_lock(table, mode, context_, pattern));
  }

  template <class Named>
  void add_each(const Table& table, LockMode mode, const std::vector<Named>& partitions) {
    if (partitions.size() > most_partition_locks) {
      return add(table, mode);
    }
    for (const Named& partition : partitions) {
      locks_.insert(table_lock(table, mode, context_, values_of(partition)));
    }
  }

  const StatementContext& context_;
  std::set<TableLock> locks_;
};

}  // namespace

std::vector<TableLock> needed_locks(const StatementPlan& analyzed, const TaskDag& dag,
                                    const StatementContext& context) {
  LockList list(context);
  if (analyzed.explain == ExplainMode::none || analyzed.explain == ExplainMode::analyze) {
    list.add_listings(analyzed);
  }
  for (const Stage& stage : dag.stages) {
    for (const TableScan* scan : scans_of(stage)) {
      list.add_read(*scan);
    }
  }
  if (analyzed.explain == ExplainMode::none) {
    for (const Destination& destination : dag.destinations) {
      list.add_write(destination);
    }
  }
  if (dag.ddl) {
    std::visit(list, dag.ddl->operation);
  }
  return list.locks();
}

}  // namespace hq
