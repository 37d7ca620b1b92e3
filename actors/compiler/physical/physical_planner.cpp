#include "actors/compiler/physical/physical_planner.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "actors/compiler/physical/join_filters.hpp"
#include "actors/compiler/physical/join_planning.hpp"
#include "actors/compiler/physical/pipeline_builder.hpp"
#include "core/functions/registry.hpp"

namespace hq {
namespace {

/// What the operators above will keep of a node's output.
struct Demand {
  JoinFilterUses filters;
  std::optional<uint64_t> limit;
  /// The rows only go to files or to the caller, who read the outputs of several tasks in order.
  bool takes_ranges = false;
};

Stream scattered(const Stream& stream) {
  return {stream.node};
}

/// Whether a query is a plain read, which the fetch task does by itself, in file order.
bool needs_no_job(const Plan& plan) {
  if (plan.as<Select>() || plan.as<Filter>() || plan.as<Limit>() || plan.as<LateralView>()) {
    return needs_no_job(*plan.inputs[0]);
  }
  return plan.as<TableScan>() || plan.as<Values>();
}

std::vector<ExprPtr> exprs_of(std::span<const Column> columns) {
  std::vector<ExprPtr> exprs;
  for (const Column& column : columns) {
    exprs.push_back(make_column(column));
  }
  return exprs;
}

class Planner : PipelineBuilder {
 public:
  Planner(const StatementPlan& statement, const StatementContext& context)
      : PipelineBuilder(statement.next_column_id),
        statement_(statement),
        context_(context),
        merge_sinks_(context.settings.boolean("hive.optimize.reducededuplication")),
        fetch_only_(statement.result && needs_no_job(*statement.result) &&
                    statement.explain != ExplainMode::analyze),
        shared_(statement.shared.size()) {}

  PhysicalPlan run() {
    for (const PlanPtr& root : statement_.sinks) {
      plan(*root, {});
    }
    PhysicalPtr fetch;
    if (const PlanPtr& result = statement_.result) {
      const Stream rows =
          relabel(plan(*result, {.takes_ranges = true}), result->columns, ids_of(result->columns));
      fetch = then(fetch_only_ ? rows : buffer(rows), ListSink{}, result->rows).node;
    }
    PhysicalPlan physical = finish();
    physical.fetch = fetch;
    return physical;
  }

 private:
  Stream plan(const Plan& node, const Demand& demand) {
    return std::visit([&](const auto& op) { return plan(op, node, demand); }, node.op);
  }

  Stream plan_input(const Plan& node, const Demand& demand, size_t input = 0) {
    return plan(*node.inputs[input], {filters_for_input(node, input, demand.filters)});
  }

  Stream plan(const TableScan& scan, const Plan& node, const Demand& demand) {
    for (const JoinFilterUse& filter : demand.filters) {
      std::vector<size_t>& keys = exchange(filter.table).filter_keys;
      if (std::ranges::find(keys, filter.key) == keys.end()) {
        keys.push_back(filter.key);
      }
    }
    Stream stream = source(PhysicalScan{scan, demand.filters}, node.columns, node.rows);
    // The fetch task reads all splits by itself, which for a LIMIT is as good as one split.
    stream.single = fetch_only_;
    return stream;
  }

  static Stream plan(const Values& values, const Plan& node, const Demand&) {
    return {source(values, values.columns, node.rows).node, true};
  }

  Stream plan(const SharedRead& read, const Plan&, const Demand&) {
    const SharedPlan& shared = statement_.shared[read.index];
    std::optional<Stream>& rows = shared_[read.index];
    if (!rows) {
      const Stream made = plan(*shared.plan, {});
      rows = shared.streamed ? made : buffer(made);
    }
    // Each reader of a buffer gets a source of its own, or the readers would end up in one task.
    const Stream own = shared.streamed ? *rows : Stream{std::make_shared<const PhysicalNode>(*rows->node)};
    return relabel(own, read.columns, read.sources);
  }

  Stream plan(const Filter& filter, const Plan& node, const Demand& demand) {
    return then(plan_input(node, demand), filter, node.rows);
  }

  Stream plan(const Select& op, const Plan& node, const Demand& demand) {
    return select(plan(*node.inputs[0],
                       {filters_for_input(node, 0, demand.filters), demand.limit, demand.takes_ranges}),
                  op.projections);
  }

  Stream plan(const Expand& expand, const Plan& node, const Demand& demand) {
    Stream stream = then(plan_input(node, demand), expand, expand.columns, node.rows);
    stream.partitioned_by.clear();
    return stream;
  }

  Stream plan(const LateralView& view, const Plan& node, const Demand& demand) {
    return then(plan_input(node, demand), view, node.columns, node.rows);
  }

  Stream plan(const Script& script, const Plan& node, const Demand& demand) {
    // A program answers when it likes, so its rows belong to no split.
    return scattered(then(plan_input(node, demand), script, script.columns, node.rows));
  }

  Stream plan(const FileSink& file_sink, const Plan& node, const Demand&) {
    // Each range would add a file to every partition.
    const bool is_one_folder = !file_sink.bucket && file_sink.partition_values.empty();
    sink(plan(*node.inputs[0], {.takes_ranges = is_one_folder}), file_sink);
    return {};
  }

  Stream plan(const Union& all, const Plan& node, const Demand& demand) {
    PhysicalNode joined{UnionAll{}, {}, all.columns, node.rows};
    for (size_t input = 0; input < node.inputs.size(); ++input) {
      joined.inputs.push_back(relabel(plan_input(node, demand, input), all.columns, all.sources[input]).node);
    }
    return {std::make_shared<const PhysicalNode>(std::move(joined))};
  }

  Stream plan(const Limit& limit, const Plan& node, const Demand&) {
    const uint64_t needed = limit.offset + std::min(limit.count, UINT64_MAX - limit.offset);
    Stream stream = plan(*node.inputs[0], {.limit = needed});
    if (!stream.single) {
      stream = shuffle(then(stream, Limit{0, needed}, node.rows), {});
    }
    return then(stream, limit, node.rows);
  }

  Stream plan(Sort sort, const Plan& node, const Demand& demand) {
    Stream stream = plan_input(node, demand);
    compute_keys(stream, sort.keys);
    const auto limit = sort.distribute_by.empty() ? demand.limit : std::nullopt;
    if (limit && !stream.single) {
      stream = then(stream, SplitSort{sort.keys, limit, true}, node.rows);
    }
    const bool by_ranges =
        demand.takes_ranges && sort.distribute_by.empty() && !sort.keys.empty() && !stream.single;
    stream = by_ranges ? shuffle_by_ranges(stream, sort.keys) : bring_together(stream, sort.distribute_by);
    return sort.keys.empty() ? stream : then(stream, SplitSort{sort.keys, limit}, node.rows);
  }

  Stream plan(Window window, const Plan& node, const Demand& demand) {
    Stream stream = plan_input(node, demand);
    window.partition_by = exprs_of(key_columns(stream, window.partition_by));
    compute_keys(stream, window.order_by);
    stream = bring_together(stream, window.partition_by);
    SplitSort sort;
    for (const ExprPtr& key : window.partition_by) {
      sort.keys.push_back({key});
    }
    sort.keys.insert(sort.keys.end(), window.order_by.begin(), window.order_by.end());
    if (!sort.keys.empty()) {
      stream = then(stream, sort, node.rows);
    }
    std::vector<Column> columns = stream.columns();
    for (const WindowCall& call : window.calls) {
      columns.push_back(call.column);
    }
    return then(stream, window, columns, node.rows);
  }

  Stream plan(const GroupBy& group_by, const Plan& node, const Demand& demand) {
    Stream stream = plan_input(node, demand);
    std::vector<ExprPtr> keys;
    std::vector<Column> columns;
    for (const Projection& key : group_by.keys) {
      keys.push_back(key.expr);
      columns.push_back(key.column);
    }
    const std::vector<Column> key_outputs = columns;
    if (merge_sinks_ && stream.keeps_together(keys)) {
      stream.partitioned_by = ids_of(key_outputs);
      return then(stream, PhysicalGroupBy{PhysicalGroupBy::Mode::complete, group_by}, node.columns,
                  node.rows);
    }
    for (const AggregateCall& call : group_by.aggregates) {
      columns.push_back({call.column.id, call.column.name, partial_type(call)});
    }
    stream = shuffle(then(stream, PhysicalGroupBy{PhysicalGroupBy::Mode::hash, group_by}, columns, node.rows),
                     key_outputs);
    return then(stream, PhysicalGroupBy{PhysicalGroupBy::Mode::merge_partial, group_by}, node.columns,
                node.rows);
  }

  Stream plan(const Join&, const Plan& node, const Demand& demand) {
    const JoinShape shape = shape_join(node);
    const auto kind = choose_join_exchange(shape, *node.inputs[shape.input_of(build_side)], context_);
    const ExchangeId id = add_exchange({.kind = kind, .sides = {{}, {}}, .join = shape.join});
    sink(plan_join_side(node, demand, shape, id, build_side), ExchangeSink{id, build_side});
    const Stream probe = plan_join_side(node, demand, shape, id, probe_side);
    if (kind == ExchangePlan::Kind::shuffle) {
      sink(probe, ExchangeSink{id, probe_side});
      return source(ShuffleJoin{id}, node.columns, node.rows);
    }
    const Stream joined = then(probe, MapJoin{id}, node.columns, node.rows);
    const bool in_probe_splits = kind == ExchangePlan::Kind::hash_table && !shape.join.has_build_output();
    return in_probe_splits ? joined : scattered(joined);
  }

  Stream plan_join_side(const Plan& node, const Demand& demand, const JoinShape& shape, ExchangeId id,
                        size_t side) {
    const size_t input = shape.input_of(side);
    Demand below{filters_for_input(node, input, demand.filters)};
    const std::vector<ExprPtr>& keys = shape.keys[side];
    if (side == probe_side && exchange(id).kind != ExchangePlan::Kind::shuffle &&
        shape.join.drops_unmatched_probes()) {
      for (size_t key = 0; key < keys.size(); ++key) {
        if (keys[key]->is_column() && keys[key]->type.is_primitive() && !shape.join.null_safe[key]) {
          below.filters.push_back({{keys[key]->column, keys[key]->name, keys[key]->type}, id, key});
        }
      }
    }
    Stream stream = plan(*node.inputs[input], below);
    std::vector<Column> columns = key_columns(stream, keys);
    exchange(id).sides[side] = {stream.columns(), std::move(columns)};
    return stream;
  }

  /// Shuffles by `keys`, unless an earlier shuffle has done what that would.
  Stream bring_together(Stream stream, const std::vector<ExprPtr>& keys) {
    if (merge_sinks_ && stream.keeps_together(keys)) {
      return stream;
    }
    std::vector<Column> columns = key_columns(stream, keys);
    return shuffle(stream, std::move(columns));
  }

  /// The keys are columns.
  Stream shuffle_by_ranges(const Stream& stream, const std::vector<SortKey>& keys) {
    std::vector<Column> columns;
    std::vector<SortOrder> order;
    for (const SortKey& key : keys) {
      columns.push_back({key.expr->column, key.expr->name, key.expr->type});
      order.push_back({key.ascending, key.nulls_first});
    }
    Stream ranges = shuffle(stream, std::move(columns));
    exchange(ranges.node->as<ExchangeRead>()->exchange).range_order = std::move(order);
    return ranges;
  }

  void compute_keys(Stream& stream, std::vector<SortKey>& keys) {
    std::vector<ExprPtr> exprs(keys.size());
    std::ranges::transform(keys, exprs.begin(), &SortKey::expr);
    exprs = exprs_of(key_columns(stream, exprs));
    for (size_t i = 0; i < keys.size(); ++i) {
      keys[i].expr = exprs[i];
    }
  }

  Type partial_type(const AggregateCall& call) const {
    return builtin_functions()
        .aggregate(call.function)
        ->bind({call.function, call.arguments, context_})
        .partial;
  }

  const StatementPlan& statement_;
  const StatementContext& context_;
  bool merge_sinks_;
  bool fetch_only_;
  std::vector<std::optional<Stream>> shared_;
};

}  // namespace

PhysicalPlan plan_physically(const StatementPlan& plan, const StatementContext& context) {
  return Planner(plan, context).run();
}

}  // namespace hq
