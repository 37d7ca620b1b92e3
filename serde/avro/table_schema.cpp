#include "serde/avro/table_schema.hpp"

#include <fmt/core.h>

namespace hq::avro {
namespace {

/// `none` is how Hive's users switch one of the two off.
std::optional<std::string> schema_property(const RowFormat& format, const std::string& name) {
  const std::optional<std::string> value = format.property(name);
  return value == "none" ? std::nullopt : value;
}

std::string read_schema_file(std::string_view url) {
  for (const std::string_view scheme : {"file://", "file:"}) {
    url.remove_prefix(url.starts_with(scheme) ? scheme.size() : 0);
  }
  return read_file(std::string(url));
}

std::string schema_from_columns(const RowFormat& format) {
  constexpr std::string_view table = "table ";
  const std::string_view subject = format.subject;
  const size_t dot = subject.find('.');
  if (!subject.starts_with(table) || dot == std::string_view::npos) {
    return schema_of_columns("", "baseRecord", format.columns);
  }
  return schema_of_columns(subject.substr(table.size(), dot - table.size()), subject.substr(dot + 1),
                           format.columns);
}

}  // namespace

bool has_external_schema(const RowFormat& format) {
  return schema_property(format, "avro.schema.literal") || schema_property(format, "avro.schema.url");
}

std::optional<std::string> schema_url(const RowFormat& format) {
  return schema_property(format, "avro.schema.literal") ? std::nullopt
                                                        : schema_property(format, "avro.schema.url");
}

TableSchema load_table_schema(const RowFormat& format) {
  const std::optional<std::string> literal = schema_property(format, "avro.schema.literal");
  const std::optional<std::string> url = schema_url(format);
  TableSchema schema{.json = literal || url ? literal.value_or("") : schema_from_columns(format)};
  try {
    if (url) {
      schema.json = read_schema_file(*url);
    }
    schema.record = parse_schema(schema.json);
  } catch (const Error& error) {
    throw semantic_error(
        fmt::format("Cannot use the Avro schema of {}: {}", format.subject, error.message()));
  }
  return schema;
}

}  // namespace hq::avro
