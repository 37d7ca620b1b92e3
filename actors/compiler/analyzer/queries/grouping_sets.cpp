#include "actors/compiler/analyzer/queries/grouping_sets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/compiler/analyzer/expressions/expr_index.hpp"
#include "actors/compiler/analyzer/queries/values.hpp"

namespace hq {
namespace {

// Every row is copied once a set, and a cube of this many keys has 65,536.
constexpr size_t max_cube_keys = 16;

uint64_t low_bits(size_t count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

// The distinct values that keys and aggregates need, computed once before rows are copied.
class Operands {
 public:
  explicit Operands(Analysis& analysis) : analysis_(analysis) {}

  ExprPtr column_for(const ExprPtr& expr) {
    if (index_.add(expr)) {
      select_.projections.push_back(analysis_.project(expr));
    }
    return make_column(select_.projections[index_.number(expr)].column);
  }
  const Select& select() const { return select_; }

 private:
  Analysis& analysis_;
  ExprIndex index_;
  Select select_;
};

// Columns: the keys, the id, then `carried`.
Expand expand_sets(std::span<const ExprPtr> keys, std::span<const uint64_t> sets,
                   std::span<const ExprPtr> carried, Analysis& analysis) {
  Expand expand;
  for (const uint64_t set : sets) {
    std::vector<ExprPtr>& variant = expand.variants.emplace_back();
    for (size_t i = 0; i < keys.size(); ++i) {
      const bool left_out = ((set >> (keys.size() - 1 - i)) & 1) != 0;
      variant.push_back(left_out ? make_null(keys[i]->type) : keys[i]);
    }
    variant.push_back(make_bigint(static_cast<int64_t>(set)));
    variant.insert(variant.end(), carried.begin(), carried.end());
  }
  for (const ExprPtr& value : expand.variants.front()) {
    expand.columns.push_back(analysis.project(value).column);
  }
  return expand;
}

// The empty set has its group even without input. A row of NULLs makes that group, and adds nothing to it.
PlanPtr add_blank_row(const PlanPtr& expanded, size_t keys, Analysis& analysis) {
  std::vector<ExprPtr> row;
  Union both;
  for (const Column& column : expanded->columns) {
    row.push_back(make_null(column.type));
    both.columns.push_back(analysis.new_column(column.type, column.name));
  }
  row[keys] = make_bigint(static_cast<int64_t>(low_bits(keys)));
  const PlanPtr blank = single_row(row, analysis);
  both.sources = {ids_of(expanded->columns), ids_of(blank->columns)};
  return make_plan(std::move(both), {expanded, blank});
}

}  // namespace

uint64_t grouping_id(std::span<const size_t> kept, size_t keys) {
  uint64_t id = low_bits(keys);
  for (const size_t place : kept) {
    id &= ~(uint64_t{1} << (keys - 1 - place));
  }
  return id;
}

std::vector<uint64_t> rollup_ids(size_t keys) {
  std::vector<uint64_t> ids;
  for (size_t left_out = 0; left_out <= keys; ++left_out) {
    ids.push_back(low_bits(left_out));
  }
  return ids;
}

std::vector<uint64_t> cube_ids(size_t keys, SourceRange range) {
  if (keys > max_cube_keys) {
    throw semantic_error(
        fmt::format("CUBE takes at most {} keys; list the GROUPING SETS that are needed", max_cube_keys),
        range);
  }
  std::vector<uint64_t> ids;
  for (uint64_t id = 0; id <= low_bits(keys); ++id) {
    ids.push_back(id);
  }
  return ids;
}

PlanPtr group_by_sets(PlanPtr input, GroupBy group_by, std::span<const uint64_t> sets, const Column& id,
                      Analysis& analysis) {
  const size_t key_count = group_by.keys.size();
  const bool has_empty_set = std::find(sets.begin(), sets.end(), low_bits(key_count)) != sets.end();
  Operands operands(analysis);
  std::vector<ExprPtr> keys;
  for (const Projection& key : group_by.keys) {
    keys.push_back(operands.column_for(key.expr));
  }

  ExprIndex carried_index;
  std::vector<ExprPtr> carried;
  std::vector<ExprPtr*> carried_arguments;
  for (AggregateCall& aggregate : group_by.aggregates) {
    if (has_empty_set && aggregate.arguments.empty()) {
      aggregate.arguments.push_back(make_bool(true));
    }
    for (ExprPtr& argument : aggregate.arguments) {
      // Constants after the first argument are parameters, such as a percentile, and must stay constants.
      if (argument->is_constant() && &argument != aggregate.arguments.data()) {
        continue;
      }
      if (carried_index.add(argument)) {
        carried.push_back(argument->is_constant() ? argument : operands.column_for(argument));
      }
      carried_arguments.push_back(&argument);
    }
  }

  PlanPtr rows = make_plan(operands.select(), {std::move(input)});
  rows = make_plan(expand_sets(keys, sets, carried, analysis), {rows});
  if (has_empty_set) {
    rows = add_blank_row(rows, key_count, analysis);
  }
  group_by.keys.push_back({id, nullptr});
  for (size_t i = 0; i <= key_count; ++i) {
    group_by.keys[i].expr = make_column(rows->columns[i]);
  }
  for (ExprPtr* argument : carried_arguments) {
    *argument = make_column(rows->columns[key_count + 1 + carried_index.number(*argument)]);
  }
  return make_plan(std::move(group_by), {rows});
}

}  // namespace hq
