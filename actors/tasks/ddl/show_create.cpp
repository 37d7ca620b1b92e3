#include <fmt/core.h>

#include <algorithm>

#include "actors/messages/location.hpp"
#include "actors/messages/materialized_view.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "core/ascii.hpp"

namespace hq {
namespace {

std::string string_literal(std::string_view value) {
  std::string text = "'";
  for (size_t i = 0; i < value.size(); ++i) {
    const char c = value[i];
    if (c == '\'' || c == '\\') {
      text += {'\\', c};
    } else if (c == '\t' || c == '\n') {
      text += c == '\t' ? "\\t" : "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || value.substr(i, 2) == "${") {
      // Left as it is, `${` would be taken for a variable.
      text += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      text += c;
    }
  }
  return text + "'";
}

template <class Items, class Print>
std::string listed(const Items& items, Print print, std::string_view separator = ", ") {
  std::vector<std::string> texts;
  for (const auto& item : items) {
    texts.push_back(print(item));
  }
  return join(texts, separator);
}

/// Unlike `Type::name`, it quotes the names of fields, which may be reserved words.
std::string type_literal(const Type& type) {
  const auto of_field = [](const Field& field) { return type_literal(field.type); };
  switch (type.kind()) {
    case TypeKind::array:
      return fmt::format("array<{}>", type_literal(type.element()));
    case TypeKind::map:
      return fmt::format("map<{},{}>", type_literal(type.key()), type_literal(type.value()));
    case TypeKind::union_type:
      return fmt::format("uniontype<{}>", listed(type.fields().subspan(1), of_field, ","));
    case TypeKind::structure:
      return fmt::format(
          "struct<{}>",
          listed(
              type.fields(),
              [&](const Field& field) { return quoted_name(field.name) + ":" + of_field(field); }, ","));
    default:
      return type.name();
  }
}

std::string comment_clause(const std::string& comment) {
  return comment.empty() ? "" : " COMMENT " + string_literal(comment);
}

std::string column_definition(const TableColumn& column) {
  return fmt::format("{} {}{}", quoted_name(column.name), type_literal(column.type),
                     comment_clause(column.comment));
}

/// `title (`, then one item a line.
template <class Items, class Print>
std::string block_clause(std::string_view title, const Items& items, Print print) {
  return items.empty() ? "" : fmt::format("{} (\n  {})\n", title, listed(items, print, ", \n  "));
}

std::string properties_clause(std::string_view title, const Properties& properties) {
  return block_clause(title, properties, [](const auto& property) {
    return string_literal(property.first) + "=" + string_literal(property.second);
  });
}

std::string table_properties_clause(Properties properties) {
  remove_statistics(properties);
  properties.erase("comment");
  properties.erase("EXTERNAL");
  return properties_clause("TBLPROPERTIES", properties);
}

std::string table_comment_clause(const Table& table) {
  const auto comment = table.properties.find("comment");
  return comment == table.properties.end() ? "" : "COMMENT " + string_literal(comment->second) + "\n";
}

std::string constraint_state(const Constraint& constraint) {
  return fmt::format(" {} NOVALIDATE {}", constraint.enabled ? "ENABLE" : "DISABLE",
                     constraint.relied_on ? "RELY" : "NORELY");
}

bool belongs_to_column(const Constraint& constraint) {
  return constraint.kind == ConstraintKind::not_null || constraint.kind == ConstraintKind::default_value;
}

std::string table_elements(const Table& table) {
  std::vector<std::string> elements;
  for (const TableColumn& column : table.storage.columns) {
    std::string element = quoted_name(column.name) + " " + type_literal(column.type);
    for (const Constraint& constraint : table.constraints) {
      if (belongs_to_column(constraint) && constraint.columns.front() == column.name) {
        element += " " + constraint_definition(constraint);
      }
    }
    elements.push_back(element + comment_clause(column.comment));
  }
  for (const Constraint& constraint : table.constraints) {
    if (!belongs_to_column(constraint)) {
      elements.push_back(constraint_definition(constraint));
    }
  }
  return join(elements, ", \n  ");
}

std::string layout_clauses(const StorageDescriptor& storage) {
  std::string text;
  if (storage.bucketing.count > 0) {
    text += block_clause("CLUSTERED BY", storage.bucketing.columns, quoted_name);
    text += block_clause("SORTED BY", storage.bucketing.sorted_by, [](const SortColumn& column) {
      return quoted_name(column.name) + (column.ascending ? " ASC" : " DESC");
    });
    text += fmt::format("INTO {} BUCKETS\n", storage.bucketing.count);
  }
  if (!storage.skew.columns.empty()) {
    const auto key = [](const std::vector<std::string>& values) {
      const std::string list = listed(values, string_literal, ",");
      return values.size() == 1 ? list : "(" + list + ")";
    };
    text += fmt::format("SKEWED BY ({})\n  ON ({})\n{}", listed(storage.skew.columns, quoted_name),
                        listed(storage.skew.values, key),
                        storage.skew.stored_as_directories ? "  STORED AS DIRECTORIES\n" : "");
  }
  return text;
}

std::string shown_name(const Table& table, const std::string& current_database) {
  return (table.database == current_database ? "" : quoted_name(table.database) + ".") +
         quoted_name(table.name);
}

std::string storage_clauses(const Table& table, const StatementContext& context) {
  const StorageFormat& format = table.storage.format;
  std::string text = fmt::format("ROW FORMAT SERDE \n  {} \n", string_literal(format.serde));
  text += properties_clause("WITH SERDEPROPERTIES", format.properties);
  text += fmt::format("STORED AS INPUTFORMAT \n  {} \nOUTPUTFORMAT \n  {}\n",
                      string_literal(format.input_format), string_literal(format.output_format));
  if (!is_within(table.storage.location, system_folder(context.warehouse))) {
    text += fmt::format("LOCATION\n  {}\n", string_literal(location_uri(table.storage.location)));
  }
  return text;
}

std::string create_table_text(const Table& table, const StatementContext& context) {
  std::string text = fmt::format("CREATE {}{}TABLE {}(\n  {})\n", table.temporary ? "TEMPORARY " : "",
                                 table.kind == TableKind::external ? "EXTERNAL " : "",
                                 shown_name(table, context.database), table_elements(table));
  text += table_comment_clause(table);
  text += block_clause("PARTITIONED BY", table.partition_keys, column_definition);
  text += layout_clauses(table.storage);
  text += storage_clauses(table, context);
  Properties properties = table.properties;
  // Without it, the statement would make a table with the newer hash.
  properties.emplace("bucketing_version", "1");
  return text + table_properties_clause(std::move(properties));
}

std::string create_view_text(const Table& view, const StatementContext& context) {
  const auto view_column = [](const TableColumn& column) {
    return quoted_name(column.name) + comment_clause(column.comment);
  };
  std::vector<TableColumn> columns = view.storage.columns;
  columns.insert(columns.end(), view.partition_keys.begin(), view.partition_keys.end());
  Properties properties = view.properties;
  properties.erase(last_change_property);
  // The names in the query belong to the database in which it was written.
  const bool elsewhere = view.view_database != context.database;
  const std::string use = elsewhere ? fmt::format("USE {};\n", quoted_name(view.view_database)) : "";
  const std::string name = shown_name(view, view.view_database);
  const bool is_stored = is_materialized_view(view);
  const std::string head =
      is_stored ? fmt::format("CREATE MATERIALIZED VIEW {}{}\n", name,
                              is_set(properties, rewrite_enabled_property) ? "" : " DISABLE REWRITE")
                : block_clause("CREATE VIEW " + name, columns, view_column);
  std::erase_if(properties, [](const auto& property) { return property.first.starts_with("hq.view."); });
  return use + head + table_comment_clause(view) +
         block_clause("PARTITIONED ON", view.partition_keys,
                      [](const TableColumn& key) { return quoted_name(key.name); }) +
         (is_stored ? storage_clauses(view, context) : "") + table_properties_clause(std::move(properties)) +
         "AS " + view.view_text;
}

void list_lines(std::string_view text, DdlRun& run) {
  for (const std::string_view line : split(trim(text), '\n')) {
    run.rows.push_back({std::string(line)});
  }
}

std::string constraint_rule(const Constraint& constraint) {
  const std::string columns = listed(constraint.columns, quoted_name);
  switch (constraint.kind) {
    case ConstraintKind::primary_key:
      return fmt::format("PRIMARY KEY ({})", columns);
    case ConstraintKind::unique:
      return fmt::format("UNIQUE ({})", columns);
    case ConstraintKind::foreign_key:
      return fmt::format("FOREIGN KEY ({}) REFERENCES {} ({})", columns,
                         listed(split(constraint.parent_table, '.'), quoted_name, "."),
                         listed(constraint.parent_columns, quoted_name));
    case ConstraintKind::default_value:
      return "DEFAULT " + constraint.expression;
    case ConstraintKind::check:
      return fmt::format("CHECK ({})", constraint.expression);
    case ConstraintKind::not_null:
      break;
  }
  return "NOT NULL";
}

}  // namespace

std::string constraint_definition(const Constraint& constraint) {
  return fmt::format("CONSTRAINT {} {}{}", quoted_name(constraint.name), constraint_rule(constraint),
                     constraint_state(constraint));
}

void execute(const ddl::ShowCreateTable& show, DdlRun& run) {
  const Table& table = *show.table;
  list_lines(
      !table.view_text.empty() ? create_view_text(table, run.context) : create_table_text(table, run.context),
      run);
}

void execute(const ddl::ShowCreateDatabase& show, DdlRun& run) {
  const Database& database = *show.database;
  const std::string comment =
      database.comment.empty() ? "" : "COMMENT\n  " + string_literal(database.comment) + "\n";
  list_lines(fmt::format("CREATE DATABASE {}\n{}LOCATION\n  {}\n{}", quoted_name(database.name), comment,
                         string_literal(location_uri(database.location)),
                         properties_clause("WITH DBPROPERTIES", database.properties)),
             run);
}

}  // namespace hq
