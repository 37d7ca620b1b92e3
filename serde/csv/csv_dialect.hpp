#pragma once

#include <optional>
#include <string>

#include "serde/serde.hpp"

namespace hq {

/// The properties of OpenCSVSerde, checked and with their defaults. Each character may take several bytes.
struct CsvDialect {
  std::string separator = ",";
  /// Empty for none.
  std::string quote = "\"";
  std::string escape = "\\";
  /// What a writer puts before a quote. Unless the table names another, it is a quote too.
  std::string written_escape = "\"";
  /// A field without quotes that reads so is NULL.
  std::optional<std::string> null_text;
  /// Whether a quoted field may hold line breaks.
  bool multiline = false;
};

/// Throws a semantic error for a property that makes no sense.
CsvDialect read_csv_dialect(const RowFormat& format);

}  // namespace hq
