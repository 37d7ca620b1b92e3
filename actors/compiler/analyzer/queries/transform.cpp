#include "actors/compiler/analyzer/queries/transform.hpp"

#include <fmt/core.h>

#include <set>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/field_names.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "actors/messages/access.hpp"
#include "serde/java/java_serde.hpp"

namespace hq {
namespace {

StorageFormat format_of(const std::optional<ast::RowFormat>& clause, const StatementContext& context) {
  StorageFormat format;
  if (clause) {
    apply_row_format(*clause, format, context);
  } else {
    format.properties["field.delim"] = "\t";
  }
  return format;
}

void require_lines(const std::optional<std::string>& java_class, std::string_view text_class,
                   SourceRange range) {
  if (java_class && !java_class->ends_with(text_class)) {
    throw unsupported(fmt::format("Passing records through '{}'", *java_class), range);
  }
}

std::vector<Column> output_columns(const ast::ColumnDefinitions& outputs, Analysis& analysis) {
  if (outputs.empty()) {
    return {analysis.new_column(TypeKind::string, "key"), analysis.new_column(TypeKind::string, "value")};
  }
  std::vector<Column> columns;
  std::set<std::string_view> seen;
  for (const ast::ColumnDefinition& output : outputs) {
    if (!seen.insert(output.name.text).second) {
      throw semantic_error(query_error::repeated_alias,
                           fmt::format("The alias '{}' is given twice", output.name.text), output.name.range);
    }
    columns.push_back(analysis.new_column(with_lower_case_fields(output.type), output.name.text));
  }
  return columns;
}

}  // namespace

Script bind_transform(const ast::Transform& transform, const ExpressionBinder& binder) {
  Access(binder.analysis().catalog())
      .require_administrator("run a program with TRANSFORM, MAP or REDUCE", transform.range);
  require_lines(transform.record_writer, ".TextRecordWriter", transform.range);
  require_lines(transform.record_reader, ".TextRecordReader", transform.range);
  const StatementContext& context = binder.analysis().context();
  Script script{.command = transform.command,
                .arguments = binder.bind_list(transform.inputs),
                .columns = output_columns(transform.outputs, binder.analysis()),
                .input_format = format_of(transform.input_format, context),
                .output_format = format_of(transform.output_format, context)};
  if (!transform.input_format) {
    script.input_format.serde = "org.apache.hadoop.hive.serde2.DelimitedJSONSerDe";
  }
  if (transform.outputs.empty()) {
    script.output_format.properties["serialization.last.column.takes.rest"] = "true";
  }
  RowFormat input{.storage = script.input_format};
  for (const ExprPtr& argument : script.arguments) {
    input.columns.push_back({fmt::format("_col{}", input.columns.size()), argument->type});
  }
  check_java_serde(input, true, context);
  RowFormat output{.storage = script.output_format};
  for (const Column& column : script.columns) {
    output.columns.push_back({column.name, column.type});
  }
  check_java_serde(output, false, context);
  return script;
}

}  // namespace hq
