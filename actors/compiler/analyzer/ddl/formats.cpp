#include <fmt/core.h>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "core/ascii.hpp"
#include "core/spelling.hpp"
#include "core/text_conversion.hpp"
#include "serde/plugin/plugin_serde.hpp"

namespace hq {
namespace {

/// What STORED AS stands for. The classes are named from `org.apache.hadoop.` on.
struct NamedFormat {
  std::string_view name;
  /// A class, or the setting that names one.
  std::string_view serde;
  std::string_view input;
  std::string_view output;
};

constexpr std::string_view hadoop_package = "org.apache.hadoop.";
constexpr std::string_view text_input = "mapred.TextInputFormat";
constexpr std::string_view text_output = "hive.ql.io.HiveIgnoreKeyTextOutputFormat";

constexpr NamedFormat named_formats[] = {
    {"textfile", "hive.default.serde", text_input, text_output},
    {"jsonfile", "hive.serde2.JsonSerDe", text_input, text_output},
    {"sequencefile", "hive.default.serde", "mapred.SequenceFileInputFormat",
     "hive.ql.io.HiveSequenceFileOutputFormat"},
    {"rcfile", "hive.default.rcfile.serde", "hive.ql.io.RCFileInputFormat", "hive.ql.io.RCFileOutputFormat"},
    {"orc", "hive.ql.io.orc.OrcSerde", "hive.ql.io.orc.OrcInputFormat", "hive.ql.io.orc.OrcOutputFormat"},
    {"parquet", "hive.ql.io.parquet.serde.ParquetHiveSerDe", "hive.ql.io.parquet.MapredParquetInputFormat",
     "hive.ql.io.parquet.MapredParquetOutputFormat"},
    {"avro", "hive.serde2.avro.AvroSerDe", "hive.ql.io.avro.AvroContainerInputFormat",
     "hive.ql.io.avro.AvroContainerOutputFormat"},
};

std::string full_class_name(std::string_view name) {
  return fmt::format("{}{}", hadoop_package, name);
}

std::string serde_class_of(const NamedFormat& known, const Settings& settings) {
  return known.serde.starts_with("hive.default.") ? settings.text(std::string(known.serde))
                                                  : full_class_name(known.serde);
}

void apply_named_format(const std::string& name, Position position, StorageFormat& format,
                        const Settings& settings) {
  std::vector<std::string> names;
  for (const NamedFormat& known : named_formats) {
    names.emplace_back(known.name);
    if (name == known.name || (name == names.back() + "file" && !known.name.ends_with("file"))) {
      format.serde = serde_class_of(known, settings);
      format.input_format = full_class_name(known.input);
      format.output_format = full_class_name(known.output);
      return;
    }
  }
  throw semantic_error(fmt::format("Unrecognized file format '{}'.{}", name, did_you_mean(name, names)),
                       position);
}

void warn_of_long_separator(const std::string& separator, SourceRange range,
                            const StatementContext& context) {
  // A small number stands for a byte's code.
  if (character_count(separator) > 1 && !parse_integer(separator, TypeKind::tinyint)) {
    context.warnings.add(
        {.text = fmt::format(
             "Only the first character of '{}' separates fields. A longer separator needs ROW FORMAT "
             "SERDE 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe'",
             separator),
         .position = range});
  }
}

}  // namespace

StorageFormat default_format(bool external, const Settings& settings) {
  StorageFormat format{.properties = {{"serialization.format", "1"}}};
  const std::string managed = to_lower(settings.text("hive.default.fileformat.managed"));
  apply_named_format(
      external || managed == "none" ? to_lower(settings.text("hive.default.fileformat")) : managed, {},
      format, settings);
  return format;
}

void apply_file_format(const ast::FileFormat& clause, StorageFormat& format, const Settings& settings) {
  if (!clause.storage_handler.empty()) {
    throw unsupported("STORED BY", clause.range);
  }
  if (!clause.name.empty()) {
    apply_named_format(clause.name, clause.range, format, settings);
    return;
  }
  if (!clause.output_format.ends_with("OutputFormat")) {
    throw semantic_error(fmt::format("'{}' is not an output format", clause.output_format), clause.range);
  }
  format.input_format = clause.input_format;
  format.output_format = clause.output_format;
  if (!clause.serde.empty()) {
    format.serde = clause.serde;
    return;
  }
  // Unless ROW FORMAT names another, the SerDe is the one that goes with the files.
  for (const NamedFormat& known : named_formats) {
    if (clause.input_format == full_class_name(known.input)) {
      format.serde = serde_class_of(known, settings);
      return;
    }
  }
}

void apply_row_format(const ast::RowFormat& clause, StorageFormat& format, const StatementContext& context) {
  if (const auto* serde = std::get_if<ast::SerDeFormat>(&clause.node)) {
    format.serde = serde->class_name;
    set_properties(format.properties, serde->properties);
    note_serde_plugin(format, context.settings);
    return;
  }
  const auto& delimited = std::get<ast::DelimitedFormat>(clause.node);
  if (delimited.lines && *delimited.lines != "\n" && *delimited.lines != "10") {
    throw semantic_error(ddl_error::line_terminator, "LINES TERMINATED BY takes only '\\n'", clause.range);
  }
  if (delimited.fields) {
    warn_of_long_separator(*delimited.fields, clause.range, context);
  }
  const auto set = [&](const char* key, const std::optional<std::string>& value) {
    if (value) {
      format.properties[key] = *value;
    }
  };
  set("field.delim", delimited.fields);
  set("serialization.format", delimited.fields);
  set("escape.delim", delimited.escape);
  set("collection.delim", delimited.collection_items);
  set("mapkey.delim", delimited.map_keys);
  set("line.delim", delimited.lines);
  set("serialization.null.format", delimited.null_text);
}

}  // namespace hq
