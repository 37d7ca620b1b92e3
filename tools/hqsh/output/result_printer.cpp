#include "tools/hqsh/output/result_printer.hpp"

#include <algorithm>

#include "tools/hqsh/output/printers.hpp"

namespace hq {
namespace {

bool needs_zone(const Field& field) {
  return field.type.is(TypeKind::timestamp_local) || std::ranges::any_of(field.type.fields(), needs_zone);
}

}  // namespace

std::unique_ptr<ResultPrinter> make_printer(OutputFormat format, const ResultShape& shape,
                                            const Settings& settings) {
  if (shape.is_command) {
    return make_tsv_printer({.fields = shape.fields});
  }
  // Loading a zone would be a good part of a short statement's time.
  const bool with_zone = std::ranges::any_of(shape.fields, needs_zone);
  PrintStyle style{.fields = shape.fields,
                   .zone = with_zone ? TimeZone::of_session(settings) : TimeZone(),
                   .with_header = settings.boolean("hive.cli.print.header"),
                   .escapes_line_breaks = settings.boolean("hive.cli.print.escape.crlf")};
  switch (format) {
    case OutputFormat::csv:
      return make_csv_printer(std::move(style));
    case OutputFormat::json:
      return make_json_printer(std::move(style));
    case OutputFormat::table:
      return make_table_printer(std::move(style));
    case OutputFormat::tsv:
      break;
  }
  return make_tsv_printer(std::move(style));
}

void escape_line_breaks(std::string& text, size_t start) {
  const std::string original = text.substr(start);
  text.resize(start);
  for (const char c : original) {
    if (c == '\n' || c == '\r') {
      text += c == '\n' ? "\\n" : "\\r";
    } else {
      text += c;
    }
  }
}

}  // namespace hq
