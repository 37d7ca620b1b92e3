#include "actors/compiler/analyzer/sources/table_scans.hpp"

#include <array>
#include <utility>

#include "actors/compiler/analyzer/sources/sampling.hpp"
#include "actors/messages/row_format.hpp"
#include "core/ascii.hpp"
#include "serde/java/java_serde.hpp"

namespace hq {
namespace {

struct VirtualColumn {
  std::string_view name;
  TypeKind type;
  ColumnSource source;
};

constexpr std::array<VirtualColumn, 2> virtual_columns = {{
    {"input__file__name", TypeKind::string, ColumnSource::file_name},
    {"block__offset__inside__file", TypeKind::bigint, ColumnSource::block_offset},
}};

TablePtr with_properties(const Table& table, const ast::Properties& properties) {
  auto copy = std::make_shared<Table>(table);
  for (const ast::Property& property : properties) {
    copy->properties[property.key] = property.value;
    copy->storage.format.properties[property.key] = property.value;
  }
  return copy;
}

}  // namespace

Relation scan_table(TablePtr table, const ast::NamedTable& reference, const std::string& alias,
                    const Environment& environment) {
  Analysis& analysis = environment.analysis;
  if (!reference.properties.empty()) {
    table = with_properties(*table, reference.properties);
  }
  check_java_serde(row_format_of(*table, table->storage), false, analysis.context());
  TableScan scan{.table = table, .alias = alias};
  Relation relation;
  const auto add = [&](const std::string& name, const Type& type, ColumnSource source, size_t index) {
    const bool is_virtual = source != ColumnSource::stored && source != ColumnSource::partition_key;
    scan.reads.push_back({analysis.new_column(type, name), source, index});
    relation.scope.add({alias, name, make_column(scan.reads.back().column),
                        is_virtual ? ScopeColumn::Reach::by_name : ScopeColumn::Reach::everywhere});
  };
  for (size_t i = 0; i < table->storage.columns.size(); ++i) {
    add(table->storage.columns[i].name, table->storage.columns[i].type, ColumnSource::stored, i);
  }
  for (size_t i = 0; i < table->partition_keys.size(); ++i) {
    add(table->partition_keys[i].name, table->partition_keys[i].type, ColumnSource::partition_key, i);
  }
  for (const VirtualColumn& column : virtual_columns) {
    if (environment.virtual_columns && !relation.scope.has_column(std::string(column.name))) {
      add(std::string(column.name), column.type, column.source, 0);
    }
  }
  relation.plan = reference.sample
                      ? sample_table(std::move(scan), *reference.sample, relation.scope, environment)
                      : make_plan(std::move(scan));
  return relation;
}

bool mentions_virtual_column(std::string_view text) {
  const std::string lower = to_lower(text);
  for (const VirtualColumn& column : virtual_columns) {
    if (lower.find(column.name) != std::string::npos) {
      return true;
    }
  }
  return false;
}

}  // namespace hq
