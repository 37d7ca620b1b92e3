#include "tools/hqd/hs2/listings.hpp"

#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "hq/catalog.hpp"
#include "tools/hqd/hs2/name_pattern.hpp"
#include "tools/hqd/hs2/sql_types.hpp"

namespace hq::server {
namespace {

using ConstraintKind = ConstraintDefinition::Kind;

// Of java.sql.DatabaseMetaData.
constexpr int64_t no_nulls = 0;
constexpr int64_t nullable = 1;
constexpr int64_t not_searchable = 0;
constexpr int64_t searchable_without_like = 2;
constexpr int64_t searchable = 3;
constexpr int64_t function_result_unknown = 0;
constexpr int64_t key_no_action = 3;
constexpr int64_t key_not_deferrable = 7;

struct TableType {
  std::string_view name;
  /// The metastore's words, which some tools ask with.
  std::string_view hive_name;
  TableDefinition::Kind kind;
};

constexpr std::array<TableType, 4> table_types = {{
    {"MATERIALIZED_VIEW", "MATERIALIZED_VIEW", TableDefinition::Kind::materialized_view},
    {"TABLE", "MANAGED_TABLE", TableDefinition::Kind::managed},
    {"TABLE", "EXTERNAL_TABLE", TableDefinition::Kind::external},
    {"VIEW", "VIRTUAL_VIEW", TableDefinition::Kind::view},
}};

/// Names with spaces between. One is a string, unless `:i`, `:s` or `:b` makes it an int, smallint or
/// boolean.
ResultRows with_columns(std::string_view names) {
  std::vector<Field> fields;
  for (const std::string_view column : split(names, ' ')) {
    const TypeKind kind = column.ends_with(":i")   ? TypeKind::integer
                          : column.ends_with(":s") ? TypeKind::smallint
                          : column.ends_with(":b") ? TypeKind::boolean
                                                   : TypeKind::string;
    fields.push_back({std::string(column.substr(0, column.find(':'))), kind});
  }
  return ResultRows(std::move(fields));
}

Datum or_null(std::optional<int64_t> number) {
  return number ? Datum(*number) : nullptr;
}

Datum or_null(const std::string& text) {
  return text.empty() ? nullptr : Datum(text);
}

Datum radix_of(const Type& type) {
  return type.is_numeric() ? Datum(10) : nullptr;
}

std::vector<std::string> matching(std::vector<std::string> names, std::string_view pattern) {
  const NamePattern wanted(pattern);
  std::erase_if(names, [&](const std::string& name) { return !wanted.matches(name); });
  return names;
}

/// Nothing, too, for a table that the user may not read.
std::optional<TableDefinition> visible_table(const Session& session, const std::string& database,
                                             const std::string& name) {
  try {
    return CatalogClient(session).find_table(database.empty() ? session.database() : database, name);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::denied) {
      throw;
    }
    return std::nullopt;
  }
}

void for_each_table(const Session& session, std::string_view database_pattern, std::string_view name_pattern,
                    const std::function<void(const TableDefinition&)>& visit) {
  const CatalogClient catalog(session);
  for (const std::string& database : matching(catalog.database_names(), database_pattern)) {
    for (const std::string& name : matching(catalog.table_names(database), name_pattern)) {
      if (const std::optional<TableDefinition> table = visible_table(session, database, name)) {
        visit(*table);
      }
    }
  }
}

const ConstraintDefinition* constraint_on(const TableDefinition& table, const std::string& column,
                                          ConstraintKind kind) {
  const auto found = std::ranges::find_if(table.constraints, [&](const ConstraintDefinition& constraint) {
    return constraint.kind == kind && std::ranges::count(constraint.columns, column) > 0;
  });
  return found == table.constraints.end() ? nullptr : &*found;
}

void add_column(ResultRows& rows, const TableDefinition& table, const ColumnDefinition& column,
                int64_t place) {
  const SqlType type = sql_type_of(column.type);
  const bool takes_null = constraint_on(table, column.name, ConstraintKind::not_null) == nullptr;
  const ConstraintDefinition* by_default = constraint_on(table, column.name, ConstraintKind::default_value);
  rows.add({nullptr,
            table.database,
            table.name,
            column.name,
            type.jdbc_id,
            column.type.is_primitive() ? std::string(type.name) : column.type.name(),
            or_null(type.size),
            nullptr,
            or_null(type.scale),
            radix_of(column.type),
            takes_null ? nullable : no_nulls,
            or_null(column.comment),
            or_null(by_default == nullptr ? "" : by_default->expression),
            nullptr,
            nullptr,
            nullptr,
            place,
            takes_null ? "YES" : "NO",
            nullptr,
            nullptr,
            nullptr,
            nullptr,
            "NO",
            "NO",
            "NO"});
}

void add_foreign_key(ResultRows& rows, const Session& session, const TableDefinition& table,
                     const ConstraintDefinition& key) {
  const size_t dot = key.parent_table.find('.');
  const std::string database = key.parent_table.substr(0, dot);
  const std::string name = key.parent_table.substr(dot + 1);
  const std::optional<TableDefinition> parent = visible_table(session, database, name);
  for (size_t i = 0; i < std::min(key.columns.size(), key.parent_columns.size()); ++i) {
    const ConstraintDefinition* primary =
        parent ? constraint_on(*parent, key.parent_columns[i], ConstraintKind::primary_key) : nullptr;
    rows.add({nullptr, database, name, key.parent_columns[i], nullptr, table.database, table.name,
              key.columns[i], static_cast<int64_t>(i + 1), key_no_action, key_no_action, key.name,
              or_null(primary == nullptr ? "" : primary->name), key_not_deferrable});
  }
}

}  // namespace

ResultRows list_types(const Session& /*session*/, const wire::SessionRequest& /*request*/) {
  ResultRows rows = with_columns(
      "TYPE_NAME DATA_TYPE:i PRECISION:i LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:s "
      "CASE_SENSITIVE:b "
      "SEARCHABLE:s UNSIGNED_ATTRIBUTE:b FIXED_PREC_SCALE:b AUTO_INCREMENT:b LOCAL_TYPE_NAME MINIMUM_SCALE:s "
      "MAXIMUM_SCALE:s SQL_DATA_TYPE:i SQL_DATETIME_SUB:i NUM_PREC_RADIX:i");
  for (const SqlType& described : sql_types()) {
    const Type type = described.kind;
    const int64_t search = type.is_text()        ? searchable
                           : type.is_primitive() ? searchable_without_like
                                                 : not_searchable;
    const std::string quote = type.is_text() ? "'" : "";
    const bool has_length = type.is(TypeKind::character) || type.is(TypeKind::varchar);
    const std::string parameters = type.is(TypeKind::decimal) ? "precision,scale"
                                   : has_length               ? "length"
                                                              : "";
    rows.add({std::string(described.name), described.jdbc_id, or_null(described.size), or_null(quote),
              or_null(quote), or_null(parameters), nullable, int64_t{type.is_text()}, search,
              int64_t{!type.is_numeric()}, int64_t{0}, int64_t{0}, nullptr, int64_t{0},
              described.scale.value_or(0), nullptr, nullptr, radix_of(type)});
  }
  return rows;
}

ResultRows list_catalogs(const Session& /*session*/, const wire::SessionRequest& /*request*/) {
  return with_columns("TABLE_CAT");
}

ResultRows list_table_types(const Session& /*session*/, const wire::SessionRequest& /*request*/) {
  ResultRows rows = with_columns("TABLE_TYPE");
  for (const TableType& type : table_types) {
    if (type.kind != TableDefinition::Kind::external) {
      rows.add({std::string(type.name)});
    }
  }
  return rows;
}

ResultRows list_schemas(const Session& session, const wire::ListingRequest& request) {
  ResultRows rows = with_columns("TABLE_SCHEM TABLE_CATALOG");
  for (const std::string& name : matching(CatalogClient(session).database_names(), request.schema)) {
    rows.add({name, ""});
  }
  return rows;
}

ResultRows list_tables(const Session& session, const wire::ListingRequest& request) {
  // The type comes first, since JDBC wants the rows in this order.
  std::vector<std::array<std::string, 4>> found;
  for_each_table(session, request.schema, request.name, [&](const TableDefinition& table) {
    const TableType& type = *std::ranges::find(table_types, table.kind, &TableType::kind);
    const auto is_this_type = [&](const std::string& name) {
      return equals_ignoring_case(name, type.name) || equals_ignoring_case(name, type.hive_name);
    };
    if (request.table_types.empty() || std::ranges::any_of(request.table_types, is_this_type)) {
      const std::string comment = table.properties.contains("comment") ? table.properties.at("comment") : "";
      found.push_back({std::string(type.name), table.database, table.name, comment});
    }
  });
  std::ranges::sort(found);
  ResultRows rows = with_columns(
      "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME "
      "SELF_REFERENCING_COL_NAME REF_GENERATION");
  for (const auto& [type, database, name, comment] : found) {
    rows.add({"", database, name, type, or_null(comment)});
  }
  return rows;
}

ResultRows list_columns(const Session& session, const wire::ColumnsRequest& request) {
  // Hive's IS_AUTO_INCREMENT is followed by the two columns that JDBC names.
  ResultRows rows = with_columns(
      "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:i TYPE_NAME COLUMN_SIZE:i BUFFER_LENGTH:i "
      "DECIMAL_DIGITS:i NUM_PREC_RADIX:i NULLABLE:i REMARKS COLUMN_DEF SQL_DATA_TYPE:i SQL_DATETIME_SUB:i "
      "CHAR_OCTET_LENGTH:i ORDINAL_POSITION:i IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE "
      "SOURCE_DATA_TYPE:s IS_AUTO_INCREMENT IS_GENERATEDCOLUMN IS_AUTOINCREMENT");
  const NamePattern wanted(request.column);
  for_each_table(session, request.schema, request.table, [&](const TableDefinition& table) {
    int64_t place = 0;
    for (const auto* columns : {&table.storage.columns, &table.partition_keys}) {
      for (const ColumnDefinition& column : *columns) {
        ++place;
        if (wanted.matches(column.name)) {
          add_column(rows, table, column, place);
        }
      }
    }
  });
  return rows;
}

ResultRows list_functions(const Session& session, const wire::ListingRequest& request) {
  ResultRows rows =
      with_columns("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:i SPECIFIC_NAME");
  const NamePattern wanted_schema(request.schema);
  const NamePattern wanted_name(request.name);
  const Statement listing = session.submit("show functions");
  while (const std::optional<RowBatch> batch = listing.next()) {
    for (size_t row = 0; row < batch->rows(); ++row) {
      const std::string full_name = batch->at(row, 0).text();
      const size_t dot = full_name.find('.');
      const std::string database = dot == std::string::npos ? "" : full_name.substr(0, dot);
      const std::string name = full_name.substr(dot + 1);
      // A built-in function belongs to no schema, and can be called in all.
      if ((database.empty() || wanted_schema.matches(database)) && wanted_name.matches(name)) {
        rows.add({nullptr, or_null(database), name, "", function_result_unknown, full_name});
      }
    }
  }
  return rows;
}

ResultRows list_primary_keys(const Session& session, const wire::ListingRequest& request) {
  ResultRows rows = with_columns("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:i PK_NAME");
  const TableDefinition table =
      visible_table(session, request.schema, request.name).value_or(TableDefinition());
  for (const ConstraintDefinition& key : table.constraints) {
    for (size_t i = 0; key.kind == ConstraintKind::primary_key && i < key.columns.size(); ++i) {
      rows.add({nullptr, table.database, table.name, key.columns[i], static_cast<int64_t>(i + 1), key.name});
    }
  }
  return rows;
}

ResultRows list_foreign_keys(const Session& session, const wire::CrossReferenceRequest& request) {
  ResultRows rows = with_columns(
      "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME "
      "FKCOLUMN_NAME "
      "KEY_SEQ:i UPDATE_RULE:i DELETE_RULE:i FK_NAME PK_NAME DEFERRABILITY:i");
  // These are names and no patterns. One that is left out narrows nothing.
  const auto fits = [](std::string_view wanted, std::string_view name) {
    return wanted.empty() || equals_ignoring_case(wanted, name);
  };
  for_each_table(session, request.foreign_schema, request.foreign_table, [&](const TableDefinition& table) {
    for (const ConstraintDefinition& key : table.constraints) {
      const std::vector<std::string_view> parent = split(key.parent_table, '.');
      if (key.kind == ConstraintKind::foreign_key && fits(request.foreign_schema, table.database) &&
          fits(request.foreign_table, table.name) && fits(request.parent_schema, parent.front()) &&
          fits(request.parent_table, parent.back())) {
        add_foreign_key(rows, session, table, key);
      }
    }
  });
  return rows;
}

}  // namespace hq::server
