#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/string_heap.hpp"
#include "serde/csv/csv_dialect.hpp"

namespace hq {

struct CsvField {
  std::string_view text;
  bool is_quoted = false;
};

/// Cuts lines into fields as Hive's CSV library does, its ways with stray quotes and escapes included.
class CsvSplitter {
 public:
  /// `dialect` outlives the splitter.
  explicit CsvSplitter(const CsvDialect& dialect);

  /// Adds the line's fields, which point into it or into `heap`. If it ends within quotes, the last field is
  /// not added, and the next line continues it.
  void split(std::string_view line, std::vector<CsvField>& fields, StringHeap& heap);

  /// A record's fields as they are written, quotes and all. `in_quotes` then tells whether the last is open.
  std::vector<std::string_view> written_fields(std::string_view record);

  bool in_quotes() const { return in_quotes_; }
  /// For a line that ended within quotes: adds its break to the open field, or gives that field up.
  void add_line_break(std::string_view line_break) { field_ += line_break; }
  void drop_open_field();
  size_t open_field_bytes() const { return field_.size(); }
  /// Whether the last line had an escape character that escaped nothing, and so vanished.
  bool lost_escape() const { return lost_escape_; }

 private:
  size_t next_special(std::string_view line, size_t at) const;
  size_t take_plain_field(std::string_view line, size_t at, std::vector<CsvField>& fields) const;
  size_t take_field(std::string_view line, size_t at);
  size_t take_escape(std::string_view line, size_t at);
  size_t take_quote(std::string_view line, size_t at);

  const CsvDialect& dialect_;
  /// By byte: whether the separator, the quote or the escape starts with it.
  std::array<bool, 256> is_special_{};
  std::string field_;
  bool was_quoted_ = false;
  bool in_quotes_ = false;
  /// Set by any plain character and flipped by each quote. While it is set, escapes work outside quotes too.
  bool in_field_ = false;
  bool lost_escape_ = false;
};

}  // namespace hq
