#include "actors/compiler/analyzer/changes/change_target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/compiler/analyzer/ddl/transactional_tables.hpp"
#include "actors/compiler/analyzer/inserts/column_values.hpp"
#include "actors/compiler/analyzer/inserts/constraints.hpp"
#include "actors/compiler/analyzer/sources/table_scans.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/staging.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"

namespace hq {
namespace {

constexpr ErrorCode update_of_partition_key{10292};
constexpr ErrorCode update_of_bucket_column{10302};

// Names in a statement are in lower case.
constexpr const char* file_version_name = "FILE__VERSION";
constexpr const char* row_in_file_name = "ROW__IN__FILE";

ExprPtr target_column(const ChangeTarget& target, const Scope& scope, const std::string& name) {
  return scope.find(target.alias, {name})->value;
}

size_t assigned_place(const ast::Name& name, const Table& table) {
  const auto refuse = [&](ErrorCode code, std::string_view role) {
    return semantic_error(
        code,
        fmt::format("Column {} {}, and cannot be updated. Insert the new rows and delete the old", name.text,
                    role),
        name.range);
  };
  const Bucketing& bucketing = table.storage.bucketing;
  if (find_column(table.partition_keys, name.text)) {
    throw refuse(update_of_partition_key, "is a partition column");
  }
  if (std::ranges::count(bucketing.columns, name.text) > 0) {
    throw refuse(update_of_bucket_column, "chooses the bucket");
  }
  if (std::ranges::count(bucketing.sorted_by, name.text, &SortColumn::name) > 0) {
    throw refuse(update_of_bucket_column, "orders the rows of a bucket");
  }
  return place_of_column(table.storage.columns, name);
}

std::shared_ptr<const RowChanges> describe_changes(const RowFate& fate, const Table& table,
                                                   Analysis& analysis) {
  RowChanges changes{.updates = !fate.values.empty(),
                     .deletes = fate.deletes,
                     .checks_cardinality = analysis.settings().boolean("hive.merge.cardinality.check")};
  for (size_t place = 0; place < fate.values.size(); ++place) {
    if (fate.values[place]) {
      changes.columns.push_back(place);
    }
  }
  if (!table.partition_keys.empty()) {
    for (const PartitionPtr& partition : analysis.catalog().partitions(table)) {
      changes.partitions.emplace(partition_name(table.partition_keys, partition->values), partition);
    }
  }
  return std::make_shared<const RowChanges>(std::move(changes));
}

}  // namespace

ExprPtr ChangeTarget::row_in_file(const Scope& scope) const {
  return target_column(*this, scope, row_in_file_name);
}

ChangeTarget scan_change_target(const ast::TableName& name, const ast::Name& alias,
                                const Environment& environment) {
  Analysis& analysis = environment.analysis;
  ChangeTarget target{.columns = whole_table_target(name, analysis),
                      .alias = alias.empty() ? name.name : alias.text};
  const TablePtr& table = target.columns.destination.table;
  if (is_set(table->properties, "immutable")) {
    throw semantic_error(fmt::format("Table {} is immutable; use INSERT OVERWRITE", table->qualified_name()),
                         name.range);
  }
  analysis.note_read(table);
  target.rows = scan_table(table, {}, target.alias, environment);
  TableScan scan = *target.rows.plan->as<TableScan>();
  const auto add = [&](const char* column_name, TypeKind type, ColumnSource source) {
    scan.reads.push_back({analysis.new_column(type, column_name), source});
    target.rows.scope.add(
        {target.alias, column_name, make_column(scan.reads.back().column), ScopeColumn::Reach::by_name});
  };
  add(file_version_name, TypeKind::string, ColumnSource::file_version);
  add(row_in_file_name, TypeKind::bigint, ColumnSource::row_in_file);
  target.rows.plan = make_plan(std::move(scan));
  return target;
}

void check_not_insert_only(const ChangeTarget& target) {
  if (is_insert_only(target.columns.table())) {
    throw semantic_error(
        fmt::format("Table {} is declared insert_only, so its rows cannot be updated or deleted",
                    target.columns.table().qualified_name()),
        target.columns.range);
  }
}

ExprPtr action_constant(RowAction action) {
  return make_int(static_cast<int32_t>(action));
}

std::vector<ExprPtr> bind_assignments(std::span<const ast::Assignment> assignments,
                                      const ChangeTarget& target, const ExpressionBinder& binder) {
  const Table& table = target.columns.table();
  std::vector<ExprPtr> values(table.storage.columns.size());
  for (const ast::Assignment& assignment : assignments) {
    const size_t place = assigned_place(assignment.column, table);
    if (values[place]) {
      throw semantic_error(ErrorCode::duplicate_column_name,
                           fmt::format("The column '{}' is set twice", assignment.column.text),
                           assignment.column.range);
    }
    values[place] = bind_column_value(*assignment.value, target.columns, place, binder);
  }
  return values;
}

PlanPtr plan_change_sink(const Relation& rows, const RowFate& fate, const ChangeTarget& target,
                         Analysis& analysis) {
  const InsertTarget& columns = target.columns;
  FileSink sink{.destination = columns.destination};
  sink.destination.kind = Destination::Kind::changed_rows;
  sink.destination.staging = staging_folder(columns.table(), analysis.context(), 0);
  sink.destination.changes = describe_changes(fate, columns.table(), analysis);

  Select select;
  const auto compute = [&](const ExprPtr& value, const std::string& name) {
    select.projections.push_back(analysis.project(value, name));
    return make_column(select.projections.back().column);
  };
  sink.values = {compute(target_column(target, rows.scope, file_version_name), "file"),
                 compute(target.row_in_file(rows.scope), "row"), compute(fate.action, "action")};
  std::vector<ExprPtr> new_row;
  for (size_t place = 0; place < columns.columns.size() && !fate.values.empty(); ++place) {
    const std::string& name = columns.columns[place].name;
    const bool is_set_here = place < fate.values.size() && fate.values[place];
    new_row.push_back(
        compute(is_set_here ? fate.values[place] : target_column(target, rows.scope, name), name));
    if (is_set_here) {
      sink.values.push_back(new_row.back());
    }
  }
  PlanPtr plan = make_plan(std::move(select), {rows.plan});
  if (!new_row.empty()) {
    const ExprPtr is_exempt =
        analysis.call("<>", {sink.values[change_column::action], action_constant(RowAction::update)});
    plan = enforce_constraints(plan, new_row, is_exempt, columns, analysis);
  }
  if (!fate.in_file_order) {
    const ExprPtr& file = sink.values[change_column::file];
    plan = make_plan(Sort{{{file}, {sink.values[change_column::row]}}, {file}, /*total=*/false}, {plan});
  }
  return make_plan(std::move(sink), {plan});
}

}  // namespace hq
