#include "actors/driver/catalog/definitions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actors/compiler/analyzer/ddl/field_names.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/messages/location.hpp"
#include "actors/messages/materialized_view.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "core/ascii.hpp"
#include "parser/parser.hpp"

namespace hq {
namespace {

static_assert(static_cast<int>(ConstraintDefinition::Kind::check) == static_cast<int>(ConstraintKind::check));

std::vector<ColumnDefinition> column_definitions(const std::vector<TableColumn>& columns) {
  std::vector<ColumnDefinition> definitions;
  for (const TableColumn& column : columns) {
    definitions.push_back({column.name, column.type, column.comment});
  }
  return definitions;
}

StorageDefinition storage_definition(const StorageDescriptor& storage) {
  const StorageFormat& format = storage.format;
  StorageDefinition definition{.location = storage.location,
                               .columns = column_definitions(storage.columns),
                               .serde = format.serde,
                               .input_format = format.input_format,
                               .output_format = format.output_format,
                               .serde_properties = {format.properties.begin(), format.properties.end()},
                               .buckets = storage.bucketing.count,
                               .bucket_columns = storage.bucketing.columns,
                               .skewed_columns = storage.skew.columns,
                               .skewed_values = storage.skew.values,
                               .stored_as_directories = storage.skew.stored_as_directories};
  for (const SortColumn& column : storage.bucketing.sorted_by) {
    definition.sorted_by.push_back({column.name, column.ascending});
  }
  return definition;
}

std::string checked_location(const std::string& given, const std::string& fallback,
                             const StatementContext& context) {
  if (given.empty()) {
    return fallback;
  }
  if (!given.starts_with('/') && given.find(":/") == std::string::npos) {
    throw semantic_error(ddl_error::relative_location, fmt::format("'{}' is not an absolute path", given));
  }
  // A store that hq cannot reach may still be recorded, for other engines.
  const std::string path = resolve_location(given);
  return path.starts_with('/') ? user_location(path, context) : path;
}

std::vector<TableColumn> columns_from(const std::vector<ColumnDefinition>& definitions) {
  std::vector<TableColumn> columns;
  for (const ColumnDefinition& column : definitions) {
    columns.push_back(column_of({{to_lower(column.name)}, column.type, column.comment}));
  }
  return columns;
}

std::vector<std::string> lower_case_names(std::vector<std::string> names) {
  std::ranges::transform(names, names.begin(), to_lower);
  return names;
}

StorageDescriptor storage_from(const StorageDefinition& definition, const StorageDescriptor& base,
                               const StatementContext& context) {
  const auto given_or = [](const std::string& given, const std::string& other) {
    return given.empty() ? other : given;
  };
  StorageDescriptor storage = base;
  storage.location = checked_location(definition.location, base.location, context);
  if (definition.columns.empty() && definition.serde.empty()) {
    return storage;
  }
  storage.columns = columns_from(definition.columns);
  storage.format = {.serde = given_or(definition.serde, base.format.serde),
                    .input_format = given_or(definition.input_format, base.format.input_format),
                    .output_format = given_or(definition.output_format, base.format.output_format),
                    .properties = {definition.serde_properties.begin(), definition.serde_properties.end()}};
  storage.bucketing = {};
  if (definition.buckets > 0 && !definition.bucket_columns.empty()) {
    storage.bucketing = {bucket_count_of(definition.buckets), lower_case_names(definition.bucket_columns)};
    for (const StorageDefinition::SortKey& key : definition.sorted_by) {
      storage.bucketing.sorted_by.push_back({to_lower(key.column), key.ascending});
      place_of_column(storage.columns, {to_lower(key.column)});
    }
    for (const std::string& name : storage.bucketing.columns) {
      place_of_column(storage.columns, {name});
    }
  }
  storage.skew = {lower_case_names(definition.skewed_columns), definition.skewed_values,
                  definition.stored_as_directories};
  fit_field_names(storage);
  return storage;
}

Constraint constraint_from(const ConstraintDefinition& definition, const Table& table) {
  Constraint constraint{static_cast<ConstraintKind>(definition.kind),
                        to_lower(definition.name),
                        lower_case_names(definition.columns),
                        definition.expression,
                        to_lower(definition.parent_table),
                        lower_case_names(definition.parent_columns),
                        definition.enabled,
                        definition.validated,
                        definition.relied_on};
  const bool on_one_column =
      constraint.kind == ConstraintKind::not_null || constraint.kind == ConstraintKind::default_value;
  if (on_one_column && constraint.columns.size() != 1) {
    throw semantic_error(ddl_error::invalid_constraint,
                         fmt::format("Constraint {} needs one column", constraint.name));
  }
  for (const std::string& name : constraint.columns) {
    place_of_column(all_columns(table), {name});
  }
  return constraint;
}

void set_kind(const TableDefinition& definition, Table& table) {
  using Kind = TableDefinition::Kind;
  const bool has_query = definition.kind == Kind::view || definition.kind == Kind::materialized_view;
  if (has_query && definition.view_text.empty()) {
    throw semantic_error(fmt::format("The view {} has no query", table.qualified_name()));
  }
  if (definition.view_text != table.view_text) {
    table.view_author.clear();
  }
  table.view_text = has_query ? definition.view_text : "";
  table.view_database = !has_query                         ? ""
                        : definition.view_database.empty() ? table.database
                                                           : to_lower(definition.view_database);
  table.kind = definition.kind == Kind::view       ? TableKind::view
               : definition.kind == Kind::external ? TableKind::external
                                                   : TableKind::managed;
  if (table.kind == TableKind::view) {
    table.storage.location.clear();
  } else if (table.kind == TableKind::external) {
    table.properties["EXTERNAL"] = "TRUE";
  }
}

/// Keeps the time of the last change, if the definition has one.
Properties properties_from(const NamedValues& given, const StatementContext& context) {
  Properties properties(given.begin(), given.end());
  if (!properties.contains(last_change_property)) {
    mark_changed(properties, context);
  }
  return properties;
}

}  // namespace

DatabaseDefinition definition_of(const Database& database) {
  return {database.name,
          database.comment,
          database.location,
          database.owner,
          database.owner_kind == "ROLE",
          {database.properties.begin(), database.properties.end()}};
}

TableDefinition definition_of(const Table& table) {
  using Kind = TableDefinition::Kind;
  TableDefinition definition{.database = table.database,
                             .name = table.name,
                             .kind = is_materialized_view(table)         ? Kind::materialized_view
                                     : table.kind == TableKind::view     ? Kind::view
                                     : table.kind == TableKind::external ? Kind::external
                                                                         : Kind::managed,
                             .temporary = table.temporary,
                             .storage = storage_definition(table.storage),
                             .partition_keys = column_definitions(table.partition_keys),
                             .properties = {table.properties.begin(), table.properties.end()},
                             .view_text = table.view_text,
                             .view_database = table.view_database,
                             .owner = table.owner,
                             .owner_is_role = table.owner_is_role,
                             .created = table.created};
  for (const Constraint& rule : table.constraints) {
    definition.constraints.push_back({static_cast<ConstraintDefinition::Kind>(rule.kind), rule.name,
                                      rule.columns, rule.expression, rule.parent_table, rule.parent_columns,
                                      rule.enabled, rule.validated, rule.relied_on});
  }
  return definition;
}

PartitionDefinition definition_of(const Partition& partition, const Table& table) {
  return {partition.values,
          partition_name(table.partition_keys, partition.values),
          storage_definition(partition.storage),
          {partition.properties.begin(), partition.properties.end()},
          partition.created};
}

Database database_from(const DatabaseDefinition& definition, Database base, const StatementContext& context) {
  base.comment = definition.comment;
  base.location = checked_location(definition.location, base.location, context);
  if (!definition.owner.empty()) {
    base.owner = definition.owner;
    base.owner_kind = definition.owner_is_role ? "ROLE" : "USER";
  }
  base.properties = {definition.properties.begin(), definition.properties.end()};
  return base;
}

Table table_from(const TableDefinition& definition, Table base, const StatementContext& context) {
  if (definition.temporary) {
    throw unsupported("Defining a temporary table without a statement");
  }
  base.storage = storage_from(definition.storage, base.storage, context);
  base.partition_keys = columns_from(definition.partition_keys);
  base.properties = properties_from(definition.properties, context);
  set_kind(definition, base);
  if (!definition.owner.empty()) {
    base.owner = definition.owner_is_role ? to_lower(definition.owner) : definition.owner;
    base.owner_is_role = definition.owner_is_role;
  }
  base.created = definition.created > 0 ? definition.created : base.created;
  // As a view, so that its format is not looked at.
  check_definition({.kind = TableKind::view, .partition_keys = base.partition_keys}, base.storage);
  std::vector<Constraint> constraints;
  for (const ConstraintDefinition& constraint : definition.constraints) {
    constraints.push_back(constraint_from(constraint, base));
  }
  base.constraints = std::move(constraints);
  return base;
}

Partition partition_from(const PartitionDefinition& definition, const Table& table, Partition base,
                         const StatementContext& context) {
  base.storage = storage_from(definition.storage, base.storage, context);
  base.properties = properties_from(definition.properties, context);
  base.created = definition.created > 0 ? definition.created : base.created;
  check_definition({.kind = TableKind::view, .partition_keys = table.partition_keys}, base.storage);
  return base;
}

void check_partition_values(const Table& table, const std::vector<std::string>& values) {
  if (values.empty() || values.size() != table.partition_keys.size() || std::ranges::count(values, "") > 0) {
    throw semantic_error(fmt::format("A partition of {} needs {} values, none of them empty",
                                     table.qualified_name(), table.partition_keys.size()));
  }
}

Type type_named(std::string_view name) {
  return parse_type(name);
}

}  // namespace hq
