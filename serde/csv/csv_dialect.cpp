#include "serde/csv/csv_dialect.hpp"

#include <fmt/core.h>

#include "core/utf8.hpp"
#include "serde/text/text_format.hpp"

namespace hq {
namespace {

/// As in Hive, only the first character counts. A zero byte is the usual way to name none.
std::string csv_character(const RowFormat& format, const std::string& name, const std::string& fallback) {
  const std::string text = format.property(name).value_or(fallback);
  return text.empty() || text[0] == '\0' ? "" : std::string(first_characters(text, 1));
}

}  // namespace

CsvDialect read_csv_dialect(const RowFormat& format) {
  CsvDialect dialect{.separator = csv_character(format, "separatorChar", ","),
                     .quote = csv_character(format, "quoteChar", "\""),
                     .null_text = format.property("hq.csv.null"),
                     .multiline = flag_property(format, "hq.csv.multiline")};
  const std::string escape = csv_character(format, "escapeChar", "\"");
  // Hive reads its default escape, the double quote, as a backslash.
  dialect.escape = escape == "\"" ? "\\" : escape;
  dialect.written_escape = escape.empty() || escape == "\"" ? dialect.quote : escape;
  if (dialect.separator.empty() || dialect.separator == dialect.quote ||
      dialect.separator == dialect.escape || (!dialect.quote.empty() && dialect.quote == dialect.escape)) {
    throw semantic_error(fmt::format(
        "separatorChar, quoteChar and escapeChar of {} must be three different characters", format.subject));
  }
  return dialect;
}

}  // namespace hq
