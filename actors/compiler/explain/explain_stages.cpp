#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "actors/compiler/explain/explain.hpp"
#include "actors/compiler/explain/operator_text.hpp"
#include "actors/messages/ddl_work.hpp"
#include "core/ascii.hpp"
#include "core/include/hq/progress.hpp"

namespace hq {
namespace {

using Kind = ExchangePlan::Kind;

/// The side of a join that is its input 0, or 1.
size_t side_of_input(const HashJoin& join, size_t input) {
  return (input == 0) == join.build_left ? build_side : probe_side;
}

std::vector<std::string> join_key_lines(const ExchangePlan& exchange) {
  std::vector<std::string> lines = {"keys:"};
  for (const size_t input : {0, 1}) {
    const ExchangeSide& side = exchange.sides[side_of_input(*exchange.join, input)];
    lines.push_back(fmt::format("  {} {}", input, typed_list(side.keys)));
  }
  return lines;
}

OperatorText describe_join(const char* title, const ExchangePlan& exchange) {
  const HashJoin& join = *exchange.join;
  OperatorText text = {title, "condition map:", "     " + join_title(join.kind)};
  append(text, join_key_lines(exchange));
  if (join.residual) {
    text.push_back("residual filter predicates: " + typed_list(std::vector{join.residual}));
  }
  if (join.membership) {
    text.push_back("membership: " + typed_list(std::vector{join.membership}));
  }
  text.push_back(output_names(join.output));
  return text;
}

OperatorText describe_reduce_sink(const ExchangePlan& exchange, size_t side) {
  const ExchangeSide& rows = exchange.sides[side];
  OperatorText text = {"Reduce Output Operator"};
  if (!rows.keys.empty()) {
    append(text,
           {"key expressions: " + typed_list(rows.keys),
            (exchange.range_order.empty() ? "Map-reduce partition columns: " : "range partition columns: ") +
                typed_list(rows.keys)});
  }
  if (exchange.join) {
    text.push_back(fmt::format("tag: {}", side_of_input(*exchange.join, 0) == side ? 0 : 1));
  }
  std::vector<Column> values = rows.columns;
  std::erase_if(values,
                [keys = id_set_of(rows.keys)](const Column& column) { return keys.contains(column.id); });
  if (!values.empty()) {
    text.push_back("value expressions: " + typed_list(values));
  }
  return text;
}

class StagePrinter {
 public:
  explicit StagePrinter(const TaskDag& dag) : dag_(dag), builders_(dag.exchanges.size()) {
    for (size_t stage = 0; stage < dag.stages.size(); ++stage) {
      for (const ExchangeId table : dag.stages[stage].hash_tables) {
        builders_[table] = stage;
      }
    }
  }

  std::vector<std::string> run() {
    outline_.add(0, "STAGE DEPENDENCIES:");
    for (size_t stage = 0; stage < dag_.stages.size(); ++stage) {
      outline_.add(1, dependency_line(stage));
    }
    outline_.add(0, "");
    outline_.add(0, "STAGE PLANS:");
    for (size_t stage = 0; stage < dag_.stages.size(); ++stage) {
      outline_.add(1, "Stage: " + name_of(stage));
      add_stage(dag_.stages[stage]);
      outline_.add(0, "");
    }
    return outline_.finish();
  }

  std::vector<ReportLine> run_for_measuring() {
    std::vector<ReportLine> report;
    size_t count = 0;
    for (std::string& line : run()) {
      const size_t indent = line.find_first_not_of(' ');
      const auto ended = last_lines_.find(++count);
      report.push_back({std::move(line)});
      if (ended != last_lines_.end()) {
        report.push_back({std::string(indent, ' '), ended->second});
      }
    }
    return report;
  }

  std::vector<StageProfile> run_for_profile(const MeasureOperator& measure) const {
    constexpr std::array kinds = {"Map Reduce", "Local Work", "Conditional", "Move", "DDL", "Fetch"};
    std::vector<StageProfile> stages;
    for (const Stage& stage : dag_.stages) {
      stages.push_back({.name = name_of(stages.size()),
                        .kind = kinds.at(static_cast<size_t>(stage.kind)),
                        .dependencies = stage.dependencies,
                        .map = profile_of(stage.map, measure),
                        .reduce = profile_of(stage.reduce, measure)});
    }
    return stages;
  }

 private:
  std::vector<OperatorProfile> profile_of(const std::vector<Work>& works,
                                          const MeasureOperator& measure) const {
    std::vector<OperatorProfile> operators;
    for (const Work& work : works) {
      const Consumers consumers = consumers_in(work);
      std::vector<std::pair<const PhysicalNode*, int>> pending;
      const auto visit_next = [&](const std::vector<const PhysicalNode*>& nodes, int depth) {
        std::for_each(nodes.rbegin(), nodes.rend(), [&](auto* node) { pending.emplace_back(node, depth); });
      };
      std::map<const PhysicalNode*, size_t> arrivals;
      for (visit_next(work.sources(), 0); !pending.empty();) {
        const auto [node, depth] = pending.back();
        pending.pop_back();
        // A union comes after the last of its inputs.
        if (node->as<UnionAll>() == nullptr || ++arrivals[node] == node->inputs.size()) {
          measure(*node, operators.emplace_back(profile_of(*node, depth)));
          visit_next(consumers.at(node), depth + 1);
        }
      }
    }
    return operators;
  }

  OperatorProfile profile_of(const PhysicalNode& node, int depth) const {
    OperatorText text = std::visit([&](const auto& op) { return text_of(op, node); }, node.op);
    if (const auto* scan = node.as<PhysicalScan>(); scan != nullptr && !scan->scan.filters.empty()) {
      text.push_back(describe(Filter{scan->scan.filters}).back());
    }
    if (text.empty()) {
      text.emplace_back("Exchange Read");
    }
    return {.name = text.front(), .details = {text.begin() + 1, text.end()}, .depth = depth};
  }

  /// As in Hive, the last stage has the number 0.
  std::string name_of(size_t stage) const {
    return fmt::format("Stage-{}", (stage + 1) % dag_.stages.size());
  }

  std::string dependency_line(size_t stage) const {
    std::vector<std::string> names;
    for (const size_t dependency : dag_.stages[stage].dependencies) {
      names.push_back(name_of(dependency));
    }
    return name_of(stage) + (names.empty() ? " is a root stage" : " depends on stages: " + join(names, ", "));
  }

  void add_stage(const Stage& stage) {
    switch (stage.kind) {
      case StageKind::map_reduce:
        outline_.add(2, "Map Reduce");
        add_works("Map Operator Tree:", 5, stage.map);
        return add_works("Reduce Operator Tree:", 4, stage.reduce);
      case StageKind::local_work:
        outline_.add(2, "Map Reduce Local Work");
        return add_works("Alias -> Map Local Operator Tree:", 5, stage.map);
      case StageKind::conditional:
        return outline_.add(
            2, OperatorText{"Conditional Operator",
                            "map join if the hash table fits hq.mapjoin.max.bytes, else shuffle join"});
      case StageKind::move:
        return add_moves();
      case StageKind::ddl:
        for (const std::string& line : explain_ddl(*dag_.ddl)) {
          outline_.add(2, line);
        }
        return;
      case StageKind::fetch:
        outline_.add(2, OperatorText{"Fetch Operator", fmt::format("limit: {}", fetch_limit(stage))});
        return add_works("Processor Tree:", 4, stage.map);
    }
  }

  static int64_t fetch_limit(const Stage& stage) {
    int64_t rows = -1;
    for (const Work& work : stage.map) {
      for (const PhysicalPtr& node : work.nodes) {
        rows = node->as<Limit>() != nullptr ? static_cast<int64_t>(node->as<Limit>()->count) : rows;
      }
    }
    return rows;
  }

  void add_moves() {
    outline_.add(2, "Move Operator");
    for (const Destination& destination : dag_.destinations) {
      outline_.add(3, destination.kind == Destination::Kind::directory ? "files:" : "tables:");
      for (size_t key = 0; key < destination.partition.size(); ++key) {
        outline_.add(5, fmt::format("partition: {} {}", destination.table->partition_keys[key].name,
                                    destination.partition[key].value_or("(dynamic)")));
      }
      outline_.add(5, destination.changes ? "replace: the edited files"
                                          : fmt::format("replace: {}", destination.overwrite));
      for (const std::string& line : table_lines(*destination.table)) {
        outline_.add(5, line);
      }
    }
  }

  void add_works(const std::string& heading, size_t depth, const std::vector<Work>& works) {
    if (!works.empty()) {
      outline_.add(3, heading);
    }
    for (const Work& work : works) {
      const Consumers consumers = consumers_in(work);
      for (const PhysicalNode* source : work.sources()) {
        add_tree(depth, *source, consumers);
      }
    }
  }

  void add_tree(size_t depth, const PhysicalNode& node, const Consumers& consumers) {
    OperatorText text = std::visit([&](const auto& op) { return text_of(op, node); }, node.op);
    if (const auto* scan = node.as<PhysicalScan>(); scan != nullptr && !scan->scan.filters.empty()) {
      // The scan applies its filters itself; Hive shows them as an operator of their own.
      text.push_back(statistics_line(std::max(scan->scan.stored_rows, node.rows), node.columns));
      outline_.add(depth++, text);
      text = describe(Filter{scan->scan.filters});
    }
    if (!text.empty()) {
      if (node.as<ListSink>() == nullptr) {
        text.push_back(statistics_line(node.rows, node.columns));
      }
      outline_.add(depth++, text);
      if (node.as<ListSink>() == nullptr) {
        last_lines_.emplace(outline_.size(), &node);
      }
    }
    for (const PhysicalNode* consumer : consumers.at(&node)) {
      add_tree(depth, *consumer, consumers);
    }
  }

  template <class Operator>
  static OperatorText text_of(const Operator& op, const PhysicalNode&) {
    return describe(op);
  }

  static OperatorText text_of(const UnionAll&, const PhysicalNode&) { return {"Union"}; }
  static OperatorText text_of(const ListSink&, const PhysicalNode&) { return {"ListSink"}; }

  OperatorText text_of(const PhysicalScan& scan, const PhysicalNode&) const {
    OperatorText text = describe(scan.scan);
    for (const JoinFilterUse& filter : scan.join_filters) {
      text.push_back(
          fmt::format("join filter: {} from {}", filter.column.name, name_of(builders_[filter.table])));
    }
    return text;
  }

  /// Where a reduce or fetch tree starts goes without saying.
  OperatorText text_of(const ExchangeRead& read, const PhysicalNode& node) const {
    const std::vector<Work>& last = dag_.stages.back().map;
    const bool is_result = !last.empty() && last.front().nodes.front().get() == &node;
    if (is_result || dag_.exchanges[read.exchange].kind != Kind::buffer) {
      return {};
    }
    return {"TableScan", fmt::format("buffer: {}", read.exchange)};
  }

  OperatorText text_of(const ExchangeSink& sink, const PhysicalNode&) const {
    const ExchangePlan& exchange = dag_.exchanges[sink.exchange];
    if (exchange.kind == Kind::shuffle) {
      return describe_reduce_sink(exchange, sink.side);
    }
    if (exchange.kind == Kind::buffer) {
      return {"File Output Operator", fmt::format("buffer: {}", sink.exchange)};
    }
    OperatorText text = {"HashTable Sink Operator"};
    append(text, join_key_lines(exchange));
    return text;
  }

  OperatorText text_of(const MapJoin& join, const PhysicalNode&) const {
    OperatorText text = describe_join("Map Join Operator", dag_.exchanges[join.exchange]);
    text.push_back("hash table: " + name_of(builders_[join.exchange]));
    return text;
  }

  OperatorText text_of(const ShuffleJoin& join, const PhysicalNode&) const {
    return describe_join("Join Operator", dag_.exchanges[join.exchange]);
  }

  static OperatorText text_of(const PhysicalGroupBy& aggregation, const PhysicalNode& node) {
    constexpr std::array modes = {"hash", "mergepartial", "complete"};
    OperatorText text = describe(aggregation.group_by);
    append(text, {fmt::format("mode: {}", modes.at(static_cast<size_t>(aggregation.mode))),
                  output_names(node.columns)});
    return text;
  }

  static OperatorText text_of(const SplitSort& sort, const PhysicalNode&) {
    OperatorText text = {sort.limit ? "Top N Key Operator" : "Sort Operator"};
    append(text, sort_lines(sort.keys));
    if (sort.limit) {
      text.push_back(fmt::format("top n: {}", *sort.limit));
    }
    return text;
  }

  const TaskDag& dag_;
  /// For each hash table, the stage that builds it.
  std::vector<size_t> builders_;
  Outline outline_;
  /// The operator whose text ends after so many lines.
  std::map<size_t, const PhysicalNode*> last_lines_;
};

}  // namespace

std::vector<std::string> explain_stages(const TaskDag& dag) {
  return StagePrinter(dag).run();
}

std::vector<ReportLine> explain_for_measuring(const TaskDag& dag) {
  return StagePrinter(dag).run_for_measuring();
}

std::vector<StageProfile> explain_for_profile(const TaskDag& dag, const MeasureOperator& measure) {
  return StagePrinter(dag).run_for_profile(measure);
}

}  // namespace hq
