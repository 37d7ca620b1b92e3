#include "tools/hqsh/output/result_printer.hpp"

#include "tools/hqsh/output/printers.hpp"

namespace hq {

std::unique_ptr<ResultPrinter> make_printer(OutputFormat format, const ResultShape& shape,
                                            Connection& session) {
  if (shape.is_command) {
    return make_tsv_printer({.fields = shape.fields});
  }
  PrintStyle style{.fields = shape.fields,
                   .with_header = session.is_enabled("hive.cli.print.header"),
                   .escapes_line_breaks = session.is_enabled("hive.cli.print.escape.crlf")};
  switch (format) {
    case OutputFormat::csv:
      return make_csv_printer(std::move(style));
    case OutputFormat::json:
      return make_json_printer(style);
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
