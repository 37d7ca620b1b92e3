#include <fmt/core.h>

#include <algorithm>

#include "actors/messages/location.hpp"
#include "actors/messages/materialized_view.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/functions/registry.hpp"
#include "core/spelling.hpp"
#include "core/time_zone.hpp"
#include "core/utf8.hpp"
#include "serde/avro/avro_serde.hpp"

namespace hq {
namespace {

/// Keeps a text on its line and in its cell.
std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char c : text) {
    if (c == '\n' || c == '\t') {
      line += c == '\n' ? "\\n" : "\\t";
    } else if (static_cast<unsigned char>(c) < ' ') {
      line += fmt::format("\\u{:04X}", static_cast<int>(c));
    } else {
      line += c;
    }
  }
  return line;
}

/// As Hive shows the value of a property.
std::string property_value(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '"' || c == '\\' ? std::string{'\\', c} : std::string(1, c);
  }
  return on_one_line(escaped);
}

std::string bracketed(const std::vector<std::string>& items) {
  return "[" + join(items, ", ") + "]";
}

std::string braced(const Properties& properties) {
  std::vector<std::string> entries;
  for (const auto& [key, value] : properties) {
    if (!is_column_statistic(key)) {
      entries.push_back(on_one_line(key + "=" + value));
    }
  }
  return "{" + join(entries, ", ") + "}";
}

/// As Java prints a date: `Tue Mar 05 09:30:00 PST 2024`.
std::string java_date(int64_t seconds, const Settings& settings) {
  constexpr std::string_view weekdays = "MonTueWedThuFriSatSun";
  constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
  const TimeZone zone = TimeZone::of_session(settings);
  const Int128 local = zone.to_local(Int128{seconds} * nanos_per_second);
  const CivilTime time = civil_from_nanos(local);
  return fmt::format("{} {} {:02} {:02}:{:02}:{:02} {} {}",
                     weekdays.substr(static_cast<size_t>(iso_weekday(days_from_nanos(local)) - 1) * 3, 3),
                     months.substr(static_cast<size_t>(time.date.month - 1) * 3, 3), time.date.day, time.hour,
                     time.minute, time.second, zone.abbreviation_at(seconds), time.date.year);
}

std::string table_type_name(const Table& table) {
  if (table.kind == TableKind::view) {
    return "VIRTUAL_VIEW";
  }
  if (is_materialized_view(table)) {
    return "MATERIALIZED_VIEW";
  }
  return table.kind == TableKind::external ? "EXTERNAL_TABLE" : "MANAGED_TABLE";
}

std::string sort_columns_text(const Bucketing& bucketing) {
  std::vector<std::string> orders;
  for (const SortColumn& column : bucketing.sorted_by) {
    orders.push_back(fmt::format("Order(col:{}, order:{:d})", column.name, column.ascending));
  }
  return bracketed(orders);
}

int shown_bucket_count(const Bucketing& bucketing) {
  return bucketing.count > 0 ? bucketing.count : -1;
}

std::string field_schemas(const std::vector<TableColumn>& columns) {
  std::vector<std::string> fields;
  for (const TableColumn& column : columns) {
    fields.push_back(fmt::format("FieldSchema(name:{}, type:{}, comment:{})", column.name, column.type.name(),
                                 column.comment.empty() ? "null" : on_one_line(column.comment)));
  }
  return bracketed(fields);
}

std::string storage_summary(const StorageDescriptor& storage) {
  return fmt::format(
      "StorageDescriptor(cols:{}, location:{}, inputFormat:{}, outputFormat:{}, compressed:false, "
      "numBuckets:{}, "
      "serdeInfo:SerDeInfo(name:null, serializationLib:{}, parameters:{}), bucketCols:{}, sortCols:{})",
      field_schemas(storage.columns), storage.location.empty() ? "null" : location_uri(storage.location),
      storage.format.input_format, storage.format.output_format, shown_bucket_count(storage.bucketing),
      storage.format.serde, braced(storage.format.properties), bracketed(storage.bucketing.columns),
      sort_columns_text(storage.bucketing));
}

/// Lays out rows as Hive's command line does, in cells of at least 20 characters.
class Description {
 public:
  explicit Description(DdlRun& run) : run_(run) {}

  void row(std::initializer_list<std::string_view> cells) {
    std::vector<std::string>& row = run_.rows.emplace_back();
    for (const std::string_view cell : cells) {
      row.push_back(padded_cell(on_one_line(cell), run_.context));
    }
  }

  void heading(const std::string& title) {
    run_.rows.push_back({""});
    run_.rows.push_back({"# " + title});
  }

  void columns(const std::vector<TableColumn>& columns, bool with_header) {
    if (with_header) {
      row({"# col_name", "data_type", "comment"});
    }
    for (const TableColumn& column : columns) {
      const std::vector<std::string_view> lines = split(column.comment, '\n');
      row({column.name, column.type.name(), lines.front()});
      for (size_t i = 1; i < lines.size(); ++i) {
        row({"", "", lines[i]});
      }
    }
  }

  void table_details(const Table& table) {
    heading("Detailed Table Information");
    row({"Database:", table.database});
    row({"OwnerType:", table.owner_is_role ? "ROLE" : "USER"});
    row({"Owner:", table.owner});
    times(table.created);
    row({"Retention:", "0"});
    if (table.kind != TableKind::view) {
      row({"Location:", location_uri(table.storage.location)});
    }
    row({"Table Type:", table_type_name(table)});
    properties("Table Parameters:", table.properties);
  }

  void partition_details(const Table& table, const Partition& partition) {
    heading("Detailed Partition Information");
    row({"Partition Value:", bracketed(partition.values)});
    row({"Database:", table.database});
    row({"Table:", table.name});
    times(partition.created);
    row({"Location:", location_uri(partition.storage.location)});
    properties("Partition Parameters:", partition.properties);
  }

  void storage(const StorageDescriptor& storage) {
    heading("Storage Information");
    row({"SerDe Library:", storage.format.serde});
    row({"InputFormat:", storage.format.input_format});
    row({"OutputFormat:", storage.format.output_format});
    row({"Compressed:", "No"});
    row({"Num Buckets:", std::to_string(shown_bucket_count(storage.bucketing))});
    row({"Bucket Columns:", bracketed(storage.bucketing.columns)});
    row({"Sort Columns:", sort_columns_text(storage.bucketing)});
    if (!storage.skew.columns.empty()) {
      skew(storage.skew);
    }
    properties("Storage Desc Params:", storage.format.properties);
  }

  void view(const Table& view) {
    heading("View Information");
    row({"Original Query:", view.view_text});
    row({"Query Database:", view.view_database});
  }

  void materialized_view(const Table& table, bool outdated) {
    view(table);
    row({"Rewrite Enabled:", is_set(table.properties, rewrite_enabled_property) ? "Yes" : "No"});
    row({"Outdated for Rewriting:", outdated ? "Yes" : "No"});
  }

  void constraints(const Table& table) {
    if (!table.constraints.empty()) {
      heading("Constraints");
    }
    for (const Constraint& constraint : table.constraints) {
      row({constraint.name, join(constraint.columns, ", "), constraint_definition(constraint)});
    }
  }

 private:
  void times(int64_t created) {
    row({"CreateTime:", java_date(created, run_.context.settings)});
    row({"LastAccessTime:", "UNKNOWN"});
  }

  void skew(const Skew& skew) {
    std::vector<std::string> keys;
    for (const std::vector<std::string>& key : skew.values) {
      keys.push_back(bracketed(key));
    }
    if (skew.stored_as_directories) {
      row({"Stored As SubDirectories:", "Yes"});
    }
    row({"Skewed Columns:", bracketed(skew.columns)});
    row({"Skewed Values:", bracketed(keys)});
  }

  void properties(const std::string& title, const Properties& properties) {
    if (!properties.empty()) {
      run_.rows.push_back({title});
    }
    for (const auto& [key, value] : properties) {
      if (!is_column_statistic(key)) {
        row({"", key, property_value(value)});
        run_.rows.back().front().clear();
      }
    }
  }

  DdlRun& run_;
};

std::vector<std::string> extended_row(const Table& table, const PartitionPtr& partition) {
  if (partition) {
    return {
        "Detailed Partition Information",
        fmt::format("Partition(values:{}, dbName:{}, tableName:{}, createTime:{}, lastAccessTime:0, sd:{}, "
                    "parameters:{})",
                    bracketed(partition->values), table.database, table.name, partition->created,
                    storage_summary(partition->storage), braced(partition->properties))};
  }
  return {"Detailed Table Information",
          fmt::format(
              "Table(tableName:{}, dbName:{}, owner:{}, createTime:{}, lastAccessTime:0, retention:0, sd:{}, "
              "partitionKeys:{}, parameters:{}, viewOriginalText:{}, tableType:{}{})",
              table.name, table.database, table.owner, table.created, storage_summary(table.storage),
              field_schemas(table.partition_keys), braced(table.properties),
              table.view_text.empty() ? "null" : on_one_line(table.view_text), table_type_name(table),
              table.temporary ? ", temporary:true" : "")};
}

std::string function_kind(const std::string& name) {
  const FunctionRegistry& functions = builtin_functions();
  if (functions.aggregate(name) != nullptr) {
    return "aggregate";
  }
  if (functions.table(name) != nullptr) {
    return "table";
  }
  return functions.window(name) != nullptr ? "window" : "scalar";
}

}  // namespace

std::string padded_cell(std::string text, const StatementContext& context) {
  const size_t width = context.remote ? 0 : 20;
  text.append(width - std::min(width, to_utf16(text).size()), ' ');
  return text;
}

void execute(const ddl::DescribeTable& describe, DdlRun& run) {
  const Table& table = *describe.table;
  const StorageDescriptor& storage = describe.partition ? describe.partition->storage : table.storage;
  const bool formatted = describe.detail == ddl::Detail::formatted;
  Description description(run);
  // Hive asks the table's SerDe for the columns of an Avro partition.
  description.columns((table.storage.format.serde == avro_serde_class ? table.storage : storage).columns,
                      formatted);
  if (!formatted) {
    description.columns(table.partition_keys, /*with_header=*/false);
  }
  if (!table.partition_keys.empty() &&
      (formatted || run.context.settings.boolean("hive.display.partition.cols.separately"))) {
    description.heading("Partition Information");
    description.columns(table.partition_keys, /*with_header=*/true);
  }
  if (describe.detail == ddl::Detail::plain) {
    return;
  }
  if (!formatted) {
    run.rows.push_back({""});
    run.rows.push_back(extended_row(table, describe.partition));
  } else if (describe.partition) {
    description.partition_details(table, *describe.partition);
  } else {
    description.table_details(table);
  }
  if (formatted && table.kind == TableKind::view) {
    description.view(table);
  } else if (formatted) {
    description.storage(storage);
  }
  if (formatted && is_materialized_view(table)) {
    description.materialized_view(table, is_outdated(table, run.catalog));
  }
  description.constraints(table);
}

void execute(const ddl::DescribeColumn& describe, DdlRun& run) {
  const TableColumn& column = describe.column;
  const Properties& properties =
      describe.partition ? describe.partition->properties : describe.table->properties;
  Description description(run);
  if (describe.with_statistics) {
    description.row({"col_name", column.name});
    description.row({"data_type", column.type.name()});
    for (const char* statistic : {"min", "max", "num_nulls", "distinct_count", "avg_col_len", "max_col_len",
                                  "num_trues", "num_falses"}) {
      const auto found = properties.find(column_statistic_property(column.name, statistic));
      description.row({statistic, found == properties.end() ? "" : found->second});
    }
    description.row({"comment", column.comment});
  } else if (column.type.is(TypeKind::structure)) {
    for (const Field& field : column.type.fields()) {
      description.row({field.name, field.type.name(), ""});
    }
  } else {
    description.row({column.name, column.type.name(), column.comment});
  }
  const Properties& of_table = describe.table->properties;
  if (const auto accurate = of_table.find(accurate_statistics_property); accurate != of_table.end()) {
    run.rows.push_back({accurate->first, property_value(accurate->second)});
  }
}

void execute(const ddl::DescribeDatabase& describe, DdlRun& run) {
  const Database& database = *describe.database;
  const bool with_properties = describe.extended && !database.properties.empty();
  run.rows.push_back({database.name, on_one_line(database.comment), location_uri(database.location),
                      database.owner, database.owner_kind,
                      with_properties ? braced(database.properties) : ""});
}

void execute(const ddl::DescribeFunction& describe, DdlRun& run) {
  const std::string& name = describe.name;
  for (const MacroPtr& macro : run.catalog.macros()) {
    if (macro->name == name) {
      std::vector<std::string> parameters;
      for (const Field& parameter : macro->parameters) {
        parameters.push_back(parameter.name + " " + parameter.type.name());
      }
      run.rows.push_back(
          {fmt::format("{}({}) - A macro for {}", name, join(parameters, ", "), on_one_line(macro->body))});
      return;
    }
  }
  const FunctionInfo* info = builtin_functions().info(name);
  const std::vector<UserFunction> functions = user_functions(run.catalog);
  if (const UserFunction* function =
          find_user_function(functions, name, run.context.database, info != nullptr)) {
    describe_user_function(*function, describe.extended, run);
    return;
  }
  if (info == nullptr || name.starts_with('$')) {
    run.rows.push_back({fmt::format("Function '{}' does not exist.{}", name,
                                    did_you_mean(name, builtin_functions().names()))});
    return;
  }
  run.rows.push_back({fmt::format("{} - {}", info->usage, info->description)});
  if (describe.extended) {
    std::vector<std::string> synonyms = info->names;
    std::erase(synonyms, name);
    if (!synonyms.empty()) {
      run.rows.push_back({"Synonyms: " + join(synonyms, ", ")});
    }
    run.rows.push_back({"Function kind:" + function_kind(name)});
    run.rows.push_back({"Function type:BUILTIN"});
  }
}

}  // namespace hq
