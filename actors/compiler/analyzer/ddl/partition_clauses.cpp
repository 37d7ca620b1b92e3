#include "actors/compiler/analyzer/ddl/partition_clauses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/messages/table_parts.hpp"
#include "core/ascii.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/evaluator.hpp"
#include "core/spelling.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

Position position_of(const ast::PartitionSpec& spec) {
  return spec.empty() ? Position() : spec.front().column.range;
}

size_t place_of_key(const ast::Name& name, const Table& table) {
  if (const std::optional<size_t> place = find_column(table.partition_keys, name.text)) {
    return *place;
  }
  if (table.partition_keys.empty()) {
    throw semantic_error(ddl_error::not_partitioned,
                         fmt::format("Table {} is not a partitioned table", table.qualified_name()),
                         name.range);
  }
  throw semantic_error(
      ErrorCode::not_a_partition_column,
      fmt::format("'{}' is not a partition column of {}.{}", name.text, table.qualified_name(),
                  did_you_mean(name.text, column_names(table.partition_keys))),
      name.range);
}

std::string cast_to_text(const ExprPtr& value, const StatementContext& context) {
  return evaluate_constant(make_cast(value, TypeKind::string, context), context).as_string();
}

std::string written_value(const ast::Expression& value, const StatementContext& context) {
  if (const auto* call = value.as<ast::Call>()) {
    return cast_to_text(make_call(call->name, {}, context), context);
  }
  const auto& literal = std::get<ast::Literal>(value.node);
  return literal.kind == ast::LiteralKind::null ? std::string(default_partition_name) : literal.text;
}

bool stands_for_null(std::string_view text, const StatementContext& context) {
  return text == default_partition_name || text == context.settings.text("hive.exec.default.partition.name");
}

/// NULL for the default partition, and for text that does not fit.
Value key_value(std::string_view text, const Type& type, const StatementContext& context) {
  if (stands_for_null(text, context)) {
    return {};
  }
  if (type.storage() == Storage::string) {
    const bool is_cut = type.is(TypeKind::varchar) || type.is(TypeKind::character);
    return Value(std::string(is_cut ? fit_text(text, type) : text));
  }
  if (type.is(TypeKind::boolean)) {
    return evaluate_constant(make_cast(make_string(std::string(text)), type, context), context);
  }
  return parse_value(
      trim(text), type,
      type.is(TypeKind::timestamp_local) ? TimeZone::of_session(context.settings) : TimeZone());
}

Value checked_key_value(const std::string& text, const TableColumn& key, SourceRange range,
                        const StatementContext& context) {
  Value value = key_value(text, key.type, context);
  if (value.is_null() && !stands_for_null(text, context)) {
    throw semantic_error(
        ddl_error::partition_type_mismatch,
        fmt::format("'{}' does not fit partition column {} of type {}", text, key.name, key.type.name()),
        range);
  }
  return value;
}

/// The text that a dynamic insert would give the same value.
std::string canonical_value(const ast::Expression& written, const TableColumn& key,
                            const StatementContext& context) {
  std::string text = written_value(written, context);
  if (!stands_for_null(text, context) && context.settings.boolean("hive.typecheck.on.insert")) {
    const Value value = checked_key_value(text, key, written.range, context);
    text = key.type.is(TypeKind::boolean) ? value_text(value, key.type)
                                          : cast_to_text(make_constant(key.type, value), context);
  }
  if (text.empty()) {
    throw semantic_error(fmt::format("The value of partition column {} is empty", key.name), written.range);
  }
  return text;
}

bool order_satisfies(int order, std::string_view comparison) {
  return comparison.find(order < 0 ? '<' : order > 0 ? '>' : '=') != std::string_view::npos;
}

Error partition_not_found(const PartitionPattern& pattern, const ast::PartitionSpec& spec,
                          const Table& table) {
  return semantic_error(ErrorCode::invalid_partition,
                        "Partition not found: " + partition_label(table, pattern), position_of(spec));
}

}  // namespace

PartitionPattern partition_values(const ast::PartitionSpec& spec, const Table& table,
                                  const StatementContext& context) {
  PartitionPattern values(table.partition_keys.size());
  std::vector<bool> named(values.size());
  for (const ast::PartitionValue& entry : spec) {
    const size_t place = place_of_key(entry.column, table);
    if (named[place]) {
      throw semantic_error(ddl_error::invalid_partition_clause,
                           fmt::format("Partition column {} is named twice", entry.column.text),
                           entry.column.range);
    }
    named[place] = true;
    if (entry.value) {
      values[place] = canonical_value(*entry.value, table.partition_keys[place], context);
    }
  }
  return values;
}

PartitionValues whole_partition(const ast::PartitionSpec& spec, const Table& table,
                                const StatementContext& context) {
  PartitionValues values;
  for (const std::optional<std::string>& value : partition_values(spec, table, context)) {
    if (!value) {
      throw semantic_error(spec.empty() ? ErrorCode::need_partition : ddl_error::invalid_partition_clause,
                           fmt::format("The statement needs a value for partition column {} of {}",
                                       table.partition_keys[values.size()].name, table.qualified_name()),
                           position_of(spec));
    }
    values.push_back(*value);
  }
  return values;
}

PartitionPtr existing_partition(const ast::PartitionSpec& spec, const Table& table,
                                const DdlAnalysis& analysis) {
  const PartitionValues values = whole_partition(spec, table, analysis.context);
  if (PartitionPtr partition = analysis.catalog.find_partition(table, values)) {
    return partition;
  }
  // MSCK may have recorded another spelling of the same values, such as month=01.
  const auto equal = filter_partitions(analysis.catalog.partitions(table), spec, table, analysis.context);
  if (equal.size() != 1) {
    throw partition_not_found({values.begin(), values.end()}, spec, table);
  }
  return equal.front();
}

std::vector<PartitionPtr> existing_partitions(const ast::PartitionSpec& spec, const Table& table,
                                              const DdlAnalysis& analysis) {
  const PartitionPattern pattern = checked_pattern(spec, table, analysis);
  std::vector<PartitionPtr> partitions = matching_partitions(table, pattern, analysis.catalog);
  if (partitions.empty()) {
    throw partition_not_found(pattern, spec, table);
  }
  return partitions;
}

PartitionPattern checked_pattern(const ast::PartitionSpec& spec, const Table& table,
                                 const DdlAnalysis& analysis) {
  PartitionPattern pattern = partition_values(spec, table, analysis.context);
  if (pattern.empty() || std::ranges::count(pattern, std::optional<std::string>()) > 0) {
    return pattern;
  }
  const PartitionPtr partition = existing_partition(spec, table, analysis);
  return {partition->values.begin(), partition->values.end()};
}

ddl::RewriteFiles files_to_rewrite(const TablePtr& table, const ast::PartitionSpec& spec,
                                   const DdlAnalysis& analysis) {
  const bool whole = spec.empty() && table->partition_keys.empty();
  return {table, whole ? nullptr : existing_partition(spec, *table, analysis)};
}

std::vector<PartitionPtr> filter_partitions(std::vector<PartitionPtr> partitions,
                                            const ast::PartitionSpec& spec, const Table& table,
                                            const StatementContext& context) {
  for (const ast::PartitionValue& term : spec) {
    const size_t place = place_of_key(term.column, table);
    const TableColumn& key = table.partition_keys[place];
    if (!term.value) {
      throw semantic_error(ddl_error::invalid_partition_clause,
                           fmt::format("Partition column {} needs a value", key.name), term.column.range);
    }
    const std::string text = written_value(*term.value, context);
    // With the check off, a value that does not fit can have been stored, and must be droppable.
    const Value wanted = context.settings.boolean("hive.typecheck.on.insert")
                             ? checked_key_value(text, key, term.value->range, context)
                             : key_value(text, key.type, context);
    if (wanted.is_null() && term.comparison != "=" && term.comparison != "<>") {
      throw semantic_error(fmt::format("{} can be compared only with = and <>", text), term.value->range);
    }
    std::erase_if(partitions, [&](const PartitionPtr& partition) {
      const std::string& stored = partition->values[place];
      if (wanted.is_null()) {
        return !order_satisfies(stored.compare(text), term.comparison);
      }
      const Value value = key_value(stored, key.type, context);
      return value.is_null() || !order_satisfies(compare(value, wanted), term.comparison);
    });
  }
  return partitions;
}

}  // namespace hq
