#include "tools/hqd/metastore/constraints.hpp"

#include <algorithm>

#include "core/ascii.hpp"
#include "metastore_types.h"

namespace hq::hms {
namespace {

using ConstraintKind = ConstraintDefinition::Kind;

template <class Row>
Row constraint_row(const TableDefinition& table, const ConstraintDefinition& constraint, size_t place) {
  Row row;
  row.database = table.database;
  row.table = table.name;
  row.column = place < constraint.columns.size() ? constraint.columns[place] : "";
  row.name = constraint.name;
  row.enabled = constraint.enabled;
  row.validated = constraint.validated;
  row.relied_on = constraint.relied_on;
  if constexpr (requires { row.place; }) {
    row.place = static_cast<int32_t>(place + 1);
  }
  if constexpr (requires { row.expression; }) {
    row.expression = constraint.expression;
  }
  if constexpr (requires { row.parent_table; }) {
    const size_t dot = constraint.parent_table.find('.');
    row.parent_database = constraint.parent_table.substr(0, dot);
    row.parent_table = constraint.parent_table.substr(dot + 1);
    row.parent_column = place < constraint.parent_columns.size() ? constraint.parent_columns[place] : "";
  }
  return row;
}

template <class Request, class Reply>
void add_constraint_call(Dispatcher& calls, const char* name, ConstraintKind kind,
                         const TableFinder& table_named) {
  calls.add({name}, {Fault::general, Fault::missing}, [kind, table_named](const Request& request) {
    if (request.table.empty()) {
      throw Error(ErrorKind::semantic, "Listing constraints without naming their table is not supported");
    }
    const TableDefinition table = table_named(request.database, request.table);
    Reply reply;
    for (const ConstraintDefinition& constraint : table.constraints) {
      // A check may belong to no column.
      const size_t rows = constraint.kind == kind ? std::max<size_t>(constraint.columns.size(), 1) : 0;
      for (size_t place = 0; place < rows; ++place) {
        reply.columns.push_back(
            constraint_row<typename decltype(reply.columns)::value_type>(table, constraint, place));
      }
    }
    if constexpr (requires { request.parent_table; }) {
      std::erase_if(reply.columns, [&](const ForeignKeyColumn& row) {
        return !request.parent_table.empty() &&
               !(equals_ignoring_case(row.parent_table, request.parent_table) &&
                 equals_ignoring_case(row.parent_database, request.parent_database));
      });
    }
    return reply;
  });
}

template <class Row>
void add_constraint_row(std::vector<ConstraintDefinition>& constraints, ConstraintKind kind, const Row& row) {
  auto constraint = std::ranges::find(constraints, row.name, &ConstraintDefinition::name);
  if (constraint == constraints.end()) {
    constraint = constraints.insert(constraint, {.kind = kind,
                                                 .name = row.name,
                                                 .enabled = row.enabled,
                                                 .validated = row.validated,
                                                 .relied_on = row.relied_on});
  }
  if (!row.column.empty()) {
    constraint->columns.push_back(row.column);
  }
  if constexpr (requires { row.expression; }) {
    constraint->expression = row.expression;
  }
  if constexpr (requires { row.parent_table; }) {
    constraint->parent_table = row.parent_database + "." + row.parent_table;
    constraint->parent_columns.push_back(row.parent_column);
  }
}

template <class Request, class Reply>
void fetch_kind(Caller& metastore, const char* name, ConstraintKind kind, const TableDefinition& table,
                std::vector<ConstraintDefinition>& constraints) {
  Request request;
  request.database = table.database;
  request.table = table.name;
  if constexpr (requires { request.catalog; }) {
    request.catalog = "hive";
  }
  Reply reply;
  try {
    reply = metastore.call<Reply>(name, request);
  } catch (const CallFailure& failure) {
    if (!failure.is_unknown_call()) {
      throw;
    }
  }
  if constexpr (requires { reply.columns.front().place; }) {
    std::ranges::stable_sort(reply.columns, {}, [](const auto& row) { return row.place; });
  }
  for (const auto& row : reply.columns) {
    add_constraint_row(constraints, kind, row);
  }
}

/// Calls `visit` with the types, the call and the kind of each.
template <class Visitor>
void for_each_constraint_kind(const Visitor& visit) {
  using enum ConstraintDefinition::Kind;
  visit(PrimaryKeysRequest(), PrimaryKeys(), "get_primary_keys", primary_key);
  visit(ForeignKeysRequest(), ForeignKeys(), "get_foreign_keys", foreign_key);
  visit(ConstraintsRequest(), UniqueKeys(), "get_unique_constraints", unique);
  visit(ConstraintsRequest(), NotNulls(), "get_not_null_constraints", not_null);
  visit(ConstraintsRequest(), ColumnRules(), "get_default_constraints", default_value);
  visit(ConstraintsRequest(), ColumnRules(), "get_check_constraints", check);
}

}  // namespace

void add_constraint_calls(Dispatcher& calls, const TableFinder& table_named) {
  for_each_constraint_kind(
      [&]<class Request, class Reply>(const Request&, const Reply&, const char* name, ConstraintKind kind) {
        add_constraint_call<Request, Reply>(calls, name, kind, table_named);
      });
}

std::vector<ConstraintDefinition> fetch_constraints(Caller& metastore, const TableDefinition& table) {
  std::vector<ConstraintDefinition> constraints;
  for_each_constraint_kind(
      [&]<class Request, class Reply>(const Request&, const Reply&, const char* name, ConstraintKind kind) {
        fetch_kind<Request, Reply>(metastore, name, kind, table, constraints);
      });
  return constraints;
}

}  // namespace hq::hms
