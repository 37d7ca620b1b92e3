#include "actors/messages/table_record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "actors/messages/location.hpp"
#include "actors/messages/record.hpp"

namespace hq {
namespace {

// Enumerations are stored by name, so that their order may change.
template <class Kind>
struct StoredName {
  Kind kind;
  std::string_view name;
};

constexpr StoredName<TypeKind> type_names[] = {
    {TypeKind::string, "string"},
    {TypeKind::null, "void"},
    {TypeKind::boolean, "boolean"},
    {TypeKind::tinyint, "tinyint"},
    {TypeKind::smallint, "smallint"},
    {TypeKind::integer, "int"},
    {TypeKind::bigint, "bigint"},
    {TypeKind::float32, "float"},
    {TypeKind::float64, "double"},
    {TypeKind::decimal, "decimal"},
    {TypeKind::varchar, "varchar"},
    {TypeKind::character, "char"},
    {TypeKind::binary, "binary"},
    {TypeKind::date, "date"},
    {TypeKind::timestamp, "timestamp"},
    {TypeKind::timestamp_local, "timestamplocaltz"},
    {TypeKind::interval_year_month, "interval_year_month"},
    {TypeKind::interval_day_time, "interval_day_time"},
    {TypeKind::array, "array"},
    {TypeKind::map, "map"},
    {TypeKind::structure, "struct"},
    {TypeKind::union_type, "uniontype"},
};

constexpr StoredName<TableKind> table_kind_names[] = {
    {TableKind::managed, "managed"},
    {TableKind::external, "external"},
    {TableKind::view, "view"},
};

constexpr StoredName<ConstraintKind> constraint_kind_names[] = {
    {ConstraintKind::primary_key, "primary_key"}, {ConstraintKind::foreign_key, "foreign_key"},
    {ConstraintKind::unique, "unique"},           {ConstraintKind::not_null, "not_null"},
    {ConstraintKind::default_value, "default"},   {ConstraintKind::check, "check"},
};

template <class Kind, size_t count>
std::string_view name_of(Kind kind, const StoredName<Kind> (&names)[count]) {
  return std::ranges::find(names, kind, &StoredName<Kind>::kind)->name;
}

template <class Kind, size_t count>
Kind kind_named(std::string_view name, const StoredName<Kind> (&names)[count]) {
  const auto found = std::ranges::find(names, name, &StoredName<Kind>::name);
  if (found == std::end(names)) {
    throw execution_error(fmt::format("A catalog record has the unknown kind '{}'", name));
  }
  return found->kind;
}

RecordBuilder typed_record(std::string_view name, const Type& type) {
  RecordBuilder record;
  record.add_text("name", name).add("type", name_of(type.kind(), type_names));
  record.add_number("precision", type.precision()).add_number("scale", type.scale());
  record.add_number("length", type.length());
  std::span<const Field> children = type.is(TypeKind::map) ? type.element().fields() : type.fields();
  if (type.is(TypeKind::union_type)) {
    children = children.subspan(1);  // The tag is not part of the declaration.
  }
  for (const Field& child : children) {
    record.add("child", typed_record(type.is(TypeKind::structure) ? child.name : "", child.type));
  }
  return record;
}

Type nested_type(TypeKind kind, std::vector<Field> children) {
  if (kind == TypeKind::array && children.size() == 1) {
    return Type::array(children[0].type);
  }
  if (kind == TypeKind::map && children.size() == 2) {
    return Type::map(children[0].type, children[1].type);
  }
  if (kind == TypeKind::structure) {
    return Type::structure(std::move(children));
  }
  if (kind != TypeKind::union_type) {
    throw execution_error("A catalog record has a damaged type");
  }
  std::vector<Type> alternatives;
  for (const Field& child : children) {
    alternatives.push_back(child.type);
  }
  return Type::union_of(alternatives);
}

Type read_type(const Record& record, int depth = 0) {
  // Twice what the parser lets through. An export's records come from outside.
  constexpr int max_depth = 2000;
  if (depth > max_depth) {
    throw execution_error("A catalog record has a type that is nested too deeply");
  }
  const auto parameter = [&](std::string_view tag) { return static_cast<int>(record.number(tag)); };
  const TypeKind kind = kind_named(record.text("type"), type_names);
  switch (kind) {
    case TypeKind::decimal:
      return Type::decimal(parameter("precision"), parameter("scale"));
    case TypeKind::varchar:
      return Type::varchar(parameter("length"));
    case TypeKind::character:
      return Type::character(parameter("length"));
    default:
      break;
  }
  if (Type(kind).is_primitive()) {
    return kind;
  }
  std::vector<Field> children;
  for (const Record& child : record.records("child")) {
    children.push_back({child.text("name"), read_type(child, depth + 1)});
  }
  return nested_type(kind, std::move(children));
}

void add_columns(RecordBuilder& record, std::string_view tag, std::span<const TableColumn> columns) {
  for (const TableColumn& column : columns) {
    record.add(tag, typed_record(column.name, column.type).add_text("comment", column.comment));
  }
}

std::vector<TableColumn> read_columns(const Record& record, std::string_view tag) {
  std::vector<TableColumn> columns;
  for (const Record& column : record.records(tag)) {
    columns.push_back({column.text("name"), read_type(column), column.text("comment")});
  }
  return columns;
}

void add_properties(RecordBuilder& record, std::string_view tag, const Properties& properties) {
  for (const auto& [key, value] : properties) {
    record.add(tag, RecordBuilder().add("key", key).add("value", value));
  }
}

Properties read_properties(const Record& record, std::string_view tag) {
  Properties properties;
  for (const Record& property : record.records(tag)) {
    properties[property.text("key")] = property.text("value");
  }
  return properties;
}

void add_storage(RecordBuilder& record, const StorageDescriptor& storage, std::string_view root) {
  record.add_text("location", relative_location(storage.location, root));
  add_columns(record, "column", storage.columns);
  record.add("serde", storage.format.serde);
  record.add("input_format", storage.format.input_format).add("output_format", storage.format.output_format);
  add_properties(record, "serde_property", storage.format.properties);
  record.add_number("buckets", storage.bucketing.count).add_each("bucket_column", storage.bucketing.columns);
  for (const SortColumn& column : storage.bucketing.sorted_by) {
    record.add("sort_column",
               RecordBuilder().add("name", column.name).add_number("descending", !column.ascending));
  }
  record.add_each("skewed_column", storage.skew.columns);
  for (const std::vector<std::string>& key : storage.skew.values) {
    record.add("skewed_key", RecordBuilder().add_each("value", key));
  }
  record.add_number("skewed_as_directories", storage.skew.stored_as_directories);
}

StorageDescriptor read_storage(const Record& record, std::string_view root) {
  StorageDescriptor storage;
  storage.location = absolute_location(record.text("location"), root);
  storage.columns = read_columns(record, "column");
  storage.format = {record.text("serde"), record.text("input_format"), record.text("output_format"),
                    read_properties(record, "serde_property")};
  storage.bucketing.count = static_cast<int>(record.number("buckets"));
  storage.bucketing.columns = record.texts("bucket_column");
  for (const Record& column : record.records("sort_column")) {
    storage.bucketing.sorted_by.push_back({column.text("name"), column.number("descending") == 0});
  }
  storage.skew.columns = record.texts("skewed_column");
  for (const Record& key : record.records("skewed_key")) {
    storage.skew.values.push_back(key.texts("value"));
  }
  storage.skew.stored_as_directories = record.number("skewed_as_directories") != 0;
  return storage;
}

RecordBuilder constraint_record(const Constraint& constraint) {
  RecordBuilder record;
  record.add("kind", name_of(constraint.kind, constraint_kind_names)).add("name", constraint.name);
  record.add_each("column", constraint.columns).add_text("expression", constraint.expression);
  record.add_text("parent_table", constraint.parent_table)
      .add_each("parent_column", constraint.parent_columns);
  record.add_number("enabled", constraint.enabled).add_number("validated", constraint.validated);
  record.add_number("relied_on", constraint.relied_on);
  return record;
}

Constraint read_constraint(const Record& record) {
  return {.kind = kind_named(record.text("kind"), constraint_kind_names),
          .name = record.text("name"),
          .columns = record.texts("column"),
          .expression = record.text("expression"),
          .parent_table = record.text("parent_table"),
          .parent_columns = record.texts("parent_column"),
          .enabled = record.number("enabled") != 0,
          .validated = record.number("validated") != 0,
          .relied_on = record.number("relied_on") != 0};
}

void add_grants(RecordBuilder& record, std::string_view tag, const Grants& grants) {
  for (const Grant& grant : grants) {
    RecordBuilder fields;
    fields.add("principal", grant.principal.name).add_number("is_role", grant.principal.is_role);
    fields.add_text("privilege", grant.privilege).add_number("option", grant.option);
    record.add(tag, fields.add_text("grantor", grant.grantor).add_number("time", grant.time));
  }
}

Grants read_grants(const Record& record, std::string_view tag) {
  Grants grants;
  for (const Record& grant : record.records(tag)) {
    grants.push_back({.principal = {grant.number("is_role") != 0, grant.text("principal")},
                      .privilege = grant.text("privilege"),
                      .option = grant.number("option") != 0,
                      .grantor = grant.text("grantor"),
                      .time = grant.number("time")});
  }
  return grants;
}

}  // namespace

std::string encode_role(const Role& role) {
  RecordBuilder record;
  add_grants(record.add("name", role.name), "member", role.members);
  return record.bytes();
}

Role decode_role(std::string_view bytes) {
  const Record record(bytes);
  return {record.text("name"), read_grants(record, "member")};
}

std::string encode_database(const Database& database, std::string_view root) {
  RecordBuilder record;
  record.add("name", database.name).add_text("comment", database.comment);
  record.add("location", relative_location(database.location, root));
  record.add_text("owner", database.owner).add("owner_kind", database.owner_kind);
  add_properties(record, "property", database.properties);
  add_grants(record, "grant", database.grants);
  return record.bytes();
}

std::string encode_table(const Table& table, std::string_view root) {
  RecordBuilder record;
  record.add("database", table.database).add("name", table.name);
  record.add("kind", name_of(table.kind, table_kind_names)).add_number("temporary", table.temporary);
  add_storage(record, table.storage, root);
  add_columns(record, "partition_key", table.partition_keys);
  add_properties(record, "property", table.properties);
  for (const Constraint& constraint : table.constraints) {
    record.add("constraint", constraint_record(constraint));
  }
  record.add_text("view_text", table.view_text).add_text("view_database", table.view_database);
  record.add_text("owner", table.owner).add_number("created", table.created);
  record.add_number("owner_is_role", table.owner_is_role).add_text("view_author", table.view_author);
  add_grants(record, "grant", table.grants);
  return record.bytes();
}

std::string encode_partition(const Partition& partition, std::string_view root) {
  RecordBuilder record;
  record.add_each("value", partition.values);
  add_storage(record, partition.storage, root);
  add_properties(record, "property", partition.properties);
  record.add_number("created", partition.created);
  return record.bytes();
}

Database decode_database(std::string_view bytes, std::string_view root) {
  const Record record(bytes);
  return {.name = record.text("name"),
          .comment = record.text("comment"),
          .location = absolute_location(record.text("location"), root),
          .owner = record.text("owner"),
          .owner_kind = record.text("owner_kind"),
          .properties = read_properties(record, "property"),
          .grants = read_grants(record, "grant")};
}

Table decode_table(std::string_view bytes, std::string_view root) {
  const Record record(bytes);
  Table table{.database = record.text("database"),
              .name = record.text("name"),
              .kind = kind_named(record.text("kind"), table_kind_names),
              .temporary = record.number("temporary") != 0,
              .storage = read_storage(record, root),
              .partition_keys = read_columns(record, "partition_key"),
              .properties = read_properties(record, "property"),
              .view_text = record.text("view_text"),
              .view_database = record.text("view_database"),
              .owner = record.text("owner"),
              .created = record.number("created"),
              .owner_is_role = record.number("owner_is_role") != 0,
              .grants = read_grants(record, "grant"),
              .view_author = record.text("view_author")};
  for (const Record& constraint : record.records("constraint")) {
    table.constraints.push_back(read_constraint(constraint));
  }
  return table;
}

Partition decode_partition(std::string_view bytes, std::string_view root) {
  const Record record(bytes);
  return {.values = record.texts("value"),
          .storage = read_storage(record, root),
          .properties = read_properties(record, "property"),
          .created = record.number("created")};
}

}  // namespace hq
