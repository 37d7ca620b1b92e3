#include "serde/csv/csv_splitter.hpp"

#include <algorithm>

#include "core/utf8.hpp"

namespace hq {
namespace {

constexpr size_t not_plain = std::string_view::npos;

/// `character` may be empty, and then it is nowhere.
bool has_at(std::string_view line, size_t at, std::string_view character) {
  return at < line.size() && !character.empty() && line[at] == character[0] &&
         (character.size() == 1 || line.substr(at).starts_with(character));
}

}  // namespace

CsvSplitter::CsvSplitter(const CsvDialect& dialect) : dialect_(dialect) {
  for (const std::string& character : {dialect.separator, dialect.quote, dialect.escape}) {
    if (!character.empty()) {
      is_special_[static_cast<uint8_t>(character[0])] = true;
    }
  }
}

void CsvSplitter::split(std::string_view line, std::vector<CsvField>& fields, StringHeap& heap) {
  lost_escape_ = false;
  for (size_t at = 0; at <= line.size(); at += dialect_.separator.size()) {
    if (const size_t end = in_quotes_ ? not_plain : take_plain_field(line, at, fields); end != not_plain) {
      at = end;
      continue;
    }
    at = take_field(line, at);
    if (in_quotes_) {
      return;
    }
    char* copy = heap.allocate(field_.size());
    std::ranges::copy(field_, copy);
    fields.push_back({{copy, field_.size()}, was_quoted_});
    drop_open_field();
  }
}

std::vector<std::string_view> CsvSplitter::written_fields(std::string_view record) {
  std::vector<std::string_view> fields;
  for (size_t at = 0; at <= record.size(); at += dialect_.separator.size()) {
    drop_open_field();
    const size_t end = take_field(record, at);
    fields.push_back(record.substr(at, end - at));
    at = end;
  }
  return fields;
}

void CsvSplitter::drop_open_field() {
  field_.clear();
  was_quoted_ = in_quotes_ = in_field_ = false;
}

size_t CsvSplitter::next_special(std::string_view line, size_t at) const {
  while (at < line.size() && !is_special_[static_cast<uint8_t>(line[at])]) {
    ++at;
  }
  return at;
}

/// Most fields are bare or wholly in quotes, and need no copy. Returns the end of such a one.
size_t CsvSplitter::take_plain_field(std::string_view line, size_t at, std::vector<CsvField>& fields) const {
  const bool is_quoted = has_at(line, at, dialect_.quote);
  const size_t quote_size = is_quoted ? dialect_.quote.size() : 0;
  size_t text_end = next_special(line, at + quote_size);
  while (is_quoted && has_at(line, text_end, dialect_.separator)) {
    text_end = next_special(line, text_end + 1);
  }
  const size_t end = text_end + quote_size;
  if ((is_quoted && !has_at(line, text_end, dialect_.quote)) ||
      (end < line.size() && !has_at(line, end, dialect_.separator))) {
    return not_plain;
  }
  fields.push_back({{line.data() + at + quote_size, text_end - at - quote_size}, is_quoted});
  return end;
}

/// Adds to `field_` up to a separator outside quotes, or the line's end, and returns that place.
size_t CsvSplitter::take_field(std::string_view line, size_t at) {
  while (at < line.size() && (in_quotes_ || !has_at(line, at, dialect_.separator))) {
    if (has_at(line, at, dialect_.escape)) {
      at = take_escape(line, at);
    } else if (has_at(line, at, dialect_.quote)) {
      at = take_quote(line, at);
    } else {
      const size_t end = next_special(line, at + 1);
      field_ += line.substr(at, end - at);
      in_field_ = true;
      at = end;
    }
  }
  return at;
}

size_t CsvSplitter::take_escape(std::string_view line, size_t at) {
  const size_t next = at + dialect_.escape.size();
  for (const std::string_view escapable :
       {std::string_view(dialect_.quote), std::string_view(dialect_.escape)}) {
    if ((in_quotes_ || in_field_) && has_at(line, next, escapable)) {
      field_ += escapable;
      return next + escapable.size();
    }
  }
  lost_escape_ = true;
  return next;
}

size_t CsvSplitter::take_quote(std::string_view line, size_t at) {
  const size_t next = at + dialect_.quote.size();
  const bool is_doubled = (in_quotes_ || in_field_) && has_at(line, next, dialect_.quote);
  in_field_ = !in_field_;
  if (is_doubled) {
    field_ += dialect_.quote;
    return next + dialect_.quote.size();
  }
  // A quote in the middle of a field stays, but not among the line's first three characters; and one that
  // only blanks precede drops those.
  const bool is_inside = at >= first_characters(line, 3).size() &&
                         !line.substr(0, at).ends_with(dialect_.separator) && next < line.size() &&
                         !has_at(line, next, dialect_.separator);
  if (is_inside && !field_.empty() && field_.find_first_not_of(" \t\n\v\f\r") == std::string::npos) {
    field_.clear();
  } else if (is_inside) {
    field_ += dialect_.quote;
  }
  was_quoted_ = true;
  in_quotes_ = !in_quotes_;
  return next;
}

}  // namespace hq
