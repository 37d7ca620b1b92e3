#include "actors/compiler/physical/pipeline_builder.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace hq {
namespace {

bool is_column(const ExprPtr& expr, ColumnId id) {
  return expr->is_column() && expr->column == id;
}

/// What `ids` are called after the projections; nothing if one is lost.
std::vector<ColumnId> renamed(const std::vector<ColumnId>& ids, const std::vector<Projection>& projections) {
  std::vector<ColumnId> result;
  for (const ColumnId id : ids) {
    const auto found =
        std::ranges::find_if(projections, [id](const Projection& p) { return is_column(p.expr, id); });
    if (found == projections.end()) {
      return {};
    }
    result.push_back(found->column.id);
  }
  return result;
}

}  // namespace

bool Stream::keeps_together(std::span<const ExprPtr> keys) const {
  const auto is_key = [&](ColumnId id) {
    return std::ranges::any_of(keys, [id](const ExprPtr& key) { return is_column(key, id); });
  };
  return single || (!partitioned_by.empty() && std::ranges::all_of(partitioned_by, is_key));
}

Stream PipelineBuilder::source(PhysicalOperator op, std::vector<Column> columns, double rows) {
  return {std::make_shared<const PhysicalNode>(PhysicalNode{std::move(op), {}, std::move(columns), rows})};
}

Stream PipelineBuilder::then(Stream input, PhysicalOperator op, std::vector<Column> columns, double rows) {
  input.node = std::make_shared<const PhysicalNode>(
      PhysicalNode{std::move(op), {input.node}, std::move(columns), rows});
  return input;
}

Stream PipelineBuilder::then(Stream input, PhysicalOperator op, double rows) {
  std::vector<Column> columns = input.columns();
  return then(std::move(input), std::move(op), std::move(columns), rows);
}

Stream PipelineBuilder::select(Stream input, std::vector<Projection> projections) {
  std::vector<Column> columns;
  columns.reserve(projections.size());
  for (const Projection& projection : projections) {
    columns.push_back(projection.column);
  }
  input.partitioned_by = renamed(input.partitioned_by, projections);
  const double rows = input.node->rows;
  return then(std::move(input), Select{std::move(projections)}, std::move(columns), rows);
}

Stream PipelineBuilder::relabel(Stream input, const std::vector<Column>& columns,
                                std::span<const ColumnId> sources) {
  const std::vector<ColumnId> present = ids_of(input.columns());
  if (present == ids_of(columns) && std::ranges::equal(present, sources)) {
    return input;
  }
  std::unordered_map<ColumnId, const Column*> by_id;
  for (const Column& column : input.columns()) {
    by_id.emplace(column.id, &column);
  }
  std::vector<Projection> projections;
  for (size_t i = 0; i < columns.size(); ++i) {
    projections.push_back({columns[i], make_column(*by_id.at(sources[i]))});
  }
  return select(std::move(input), std::move(projections));
}

std::vector<Column> PipelineBuilder::key_columns(Stream& stream, std::span<const ExprPtr> keys) {
  std::vector<Column> columns;
  std::vector<Projection> computed;
  for (const ExprPtr& key : keys) {
    if (key->is_column()) {
      columns.push_back({key->column, key->name, key->type});
    } else {
      columns.push_back({next_column_id_, "_key" + std::to_string(next_column_id_), key->type});
      computed.push_back({columns.back(), key});
      ++next_column_id_;
    }
  }
  if (!computed.empty()) {
    std::vector<Projection> projections;
    for (const Column& column : stream.columns()) {
      projections.push_back({column, make_column(column)});
    }
    projections.insert(projections.end(), computed.begin(), computed.end());
    stream = select(std::move(stream), std::move(projections));
  }
  return columns;
}

ExchangeId PipelineBuilder::add_exchange(ExchangePlan exchange) {
  plan_.exchanges.push_back(std::move(exchange));
  return plan_.exchanges.size() - 1;
}

void PipelineBuilder::sink(const Stream& input, PhysicalOperator op) {
  plan_.sinks.push_back(then(input, std::move(op), input.node->rows).node);
}

Stream PipelineBuilder::through_exchange(const Stream& input, ExchangePlan::Kind kind,
                                         std::vector<Column> keys) {
  const ExchangeId id = add_exchange({.kind = kind, .sides = {{input.columns(), std::move(keys)}}});
  sink(input, ExchangeSink{id});
  return source(ExchangeRead{id}, input.columns(), input.node->rows);
}

Stream PipelineBuilder::shuffle(const Stream& input, std::vector<Column> keys) {
  std::vector<ColumnId> key_ids = ids_of(keys);
  Stream output = through_exchange(input, ExchangePlan::Kind::shuffle, std::move(keys));
  output.single = key_ids.empty();
  output.partitioned_by = std::move(key_ids);
  return output;
}

Stream PipelineBuilder::buffer(const Stream& input) {
  return through_exchange(input, ExchangePlan::Kind::buffer, {});
}

}  // namespace hq
