#include "actors/compiler/explain/operator_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "core/functions/calls.hpp"

namespace hq {
namespace {

template <class Parts, class Text>
std::string list_of(const Parts& parts, Text text) {
  std::vector<std::string> pieces;
  pieces.reserve(parts.size());
  for (const auto& part : parts) {
    pieces.push_back(text(part));
  }
  return join(pieces, ", ");
}

std::string typed(const ExprPtr& expr) {
  return fmt::format("{} (type: {})", expr_text(*expr), expr->type.name());
}

std::string typed_list(std::span<const Projection> projections) {
  return list_of(projections, [](const Projection& projection) { return typed(projection.expr); });
}

std::string call_text(const std::string& function, std::span<const ExprPtr> arguments,
                      bool distinct = false) {
  return fmt::format("{}({}{})", function, distinct ? "DISTINCT " : "",
                     list_of(arguments, [](const ExprPtr& argument) { return expr_text(*argument); }));
}

std::string bound_text(const FrameBound& bound) {
  constexpr std::array forms = {"PRECEDING(MAX)", "PRECEDING({})", "CURRENT", "FOLLOWING({})",
                                "FOLLOWING(MAX)"};
  return fmt::format(fmt::runtime(forms.at(static_cast<size_t>(bound.kind))), bound.amount);
}

}  // namespace

void Outline::add(size_t depth, const OperatorText& text) {
  for (size_t line = 0; line < text.size(); ++line) {
    add(line == 0 ? depth : depth + 1, text[line]);
  }
}

void append(std::vector<std::string>& lines, const std::vector<std::string>& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

std::string typed_list(std::span<const ExprPtr> exprs) {
  return list_of(exprs, typed);
}

std::string typed_list(std::span<const Column> columns) {
  return list_of(columns, [](const Column& column) { return typed(make_column(column)); });
}

std::string output_names(std::span<const Column> columns) {
  return "outputColumnNames: " + list_of(columns, [](const Column& column) { return column.name; });
}

std::string statistics_line(double rows, std::span<const Column> columns) {
  size_t row_bytes = 0;
  for (const Column& column : columns) {
    row_bytes += slot_width(column.type.storage());
  }
  return fmt::format(
      "Statistics: Num rows: {:.0f} Data size: {:.0f} Basic stats: COMPLETE Column stats: NONE", rows,
      rows * static_cast<double>(row_bytes));
}

std::string join_title(JoinKind kind) {
  constexpr std::array names = {"Inner",     "Left Outer", "Right Outer", "Full Outer",
                                "Left Semi", "Anti",       "Mark",        "Single"};
  return fmt::format("{} Join 0 to 1", names.at(static_cast<size_t>(kind)));
}

std::vector<std::string> sort_lines(std::span<const SortKey> keys) {
  std::string directions;
  std::string nulls;
  for (const SortKey& key : keys) {
    directions += key.ascending ? '+' : '-';
    nulls += key.nulls_first ? 'a' : 'z';
  }
  return {"key expressions: " + list_of(keys, [](const SortKey& key) { return typed(key.expr); }),
          "null sort order: " + nulls, "sort order: " + directions};
}

std::vector<std::string> table_lines(const Table& table) {
  const StorageFormat& format = table.storage.format;
  return {"table:", "    input format: " + format.input_format, "    output format: " + format.output_format,
          "    serde: " + format.serde,
          table.name.empty() ? "    destination: " + table.storage.location
                             : "    name: " + table.qualified_name()};
}

OperatorText describe(const TableScan& scan) {
  OperatorText text = {
      "TableScan", "alias: " + scan.alias, "table: " + scan.table->qualified_name(),
      "columns: " + list_of(scan.reads, [](const ScanColumn& read) { return read.column.name; })};
  if (!scan.table->partition_keys.empty()) {
    text.push_back(fmt::format("partitions: {}", scan.partitions.size()));
  }
  if (scan.sample) {
    text.emplace_back("sampled: true");
  }
  return text;
}

OperatorText describe(const Values& values) {
  return {"Values", fmt::format("rows: {}", values.rows.rows)};
}

OperatorText describe(const Filter& filter) {
  return {"Filter Operator", "predicate: " + typed(make_and(filter.conditions))};
}

OperatorText describe(const Select& select) {
  return {
      "Select Operator", "expressions: " + typed_list(select.projections),
      "outputColumnNames: " + list_of(select.projections, [](const Projection& p) { return p.column.name; })};
}

OperatorText describe(const Expand& expand) {
  OperatorText text = {"Expand Operator"};
  for (const std::vector<ExprPtr>& variant : expand.variants) {
    text.push_back("expressions: " + typed_list(variant));
  }
  text.push_back(output_names(expand.columns));
  return text;
}

OperatorText describe(const LateralView& view) {
  OperatorText text = {"UDTF Operator", "function: " + call_text(view.function, view.arguments),
                       output_names(view.generated)};
  if (view.outer) {
    text.emplace_back("outer lateral view: true");
  }
  return text;
}

OperatorText describe(const Window& window) {
  OperatorText text = {"PTF Operator", "partition by: " + typed_list(window.partition_by)};
  if (!window.order_by.empty()) {
    append(text, sort_lines(window.order_by));
  }
  text.emplace_back("window functions:");
  for (const WindowCall& call : window.calls) {
    text.push_back(fmt::format(
        "  {}: {} {} {}~{}", call.column.name, call_text(call.function, call.arguments, call.distinct),
        call.by_rows ? "ROWS" : "RANGE", bound_text(call.start), bound_text(call.end)));
  }
  return text;
}

OperatorText describe(const Script& script) {
  return {"Transform Operator", "command: " + script.command, "expressions: " + typed_list(script.arguments),
          output_names(script.columns)};
}

OperatorText describe(const Limit& limit) {
  OperatorText text = {"Limit", fmt::format("Number of rows: {}", limit.count)};
  if (limit.offset > 0) {
    text.push_back(fmt::format("Offset of rows: {}", limit.offset));
  }
  return text;
}

OperatorText describe(const GroupBy& group_by) {
  OperatorText text = {"Group By Operator"};
  if (!group_by.aggregates.empty()) {
    text.push_back("aggregations: " + list_of(group_by.aggregates, [](const AggregateCall& call) {
                     return call_text(call.function, call.arguments, call.distinct);
                   }));
  }
  if (!group_by.keys.empty()) {
    text.push_back("keys: " + typed_list(group_by.keys));
  }
  return text;
}

OperatorText describe(const FileSink& sink) {
  OperatorText text = {sink.destination.changes ? "File Edit Operator" : "File Output Operator",
                       "expressions: " + typed_list(sink.values)};
  if (!sink.partition_values.empty()) {
    text.push_back("dynamic partitions: " + typed_list(sink.partition_values));
  }
  if (sink.bucket) {
    text.push_back("bucket: " + typed(sink.bucket));
  }
  append(text, table_lines(*sink.destination.table));
  return text;
}

}  // namespace hq
