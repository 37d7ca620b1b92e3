#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/hqsh/output/result_printer.hpp"

// One printer a format.
namespace hq {

struct PrintStyle {
  std::vector<Field> fields;
  bool with_header = false;
  bool escapes_line_breaks = false;
};

/// As Hive prints rows: tabs between the cells, and nothing quoted.
std::unique_ptr<ResultPrinter> make_tsv_printer(PrintStyle style);
/// RFC 4180. NULL is an empty field, and an empty string `""`.
std::unique_ptr<ResultPrinter> make_csv_printer(PrintStyle style);
/// An object a line.
std::unique_ptr<ResultPrinter> make_json_printer(const PrintStyle& style);
std::unique_ptr<ResultPrinter> make_table_printer(PrintStyle style);

/// Writes `\n` and `\r` for the line breaks in `text` from `start` on.
void escape_line_breaks(std::string& text, size_t start);

}  // namespace hq
