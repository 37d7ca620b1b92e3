#include "serde/regex/regex_reader.hpp"

#include <fmt/core.h>

#include <deque>
#include <utility>

#include "core/ascii.hpp"
#include "core/utf8.hpp"
#include "core/vector_builder.hpp"
#include "serde/text/encoding.hpp"
#include "serde/text/field_decoder.hpp"
#include "serde/text/line_serde.hpp"
#include "serde/text/misread_log.hpp"

namespace hq {
namespace {

using GroupText = std::optional<std::string_view>;

/// As Java reads text: a byte that makes no character becomes U+FFFD.
std::string with_replacement_characters(std::string_view text) {
  std::string repaired;
  while (!text.empty()) {
    const size_t length = utf8_character_length(text);
    if (length == 0) {
      append_code_point(repaired, replacement_character);
    }
    repaired += text.substr(0, length);
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return repaired;
}

/// How many of a batch's rows have some fault, and which is the first.
struct FaultyRows {
  uint64_t count = 0;
  size_t first = 0;

  void note(size_t row) { first = count++ == 0 ? row : first; }
};

class RegexReader : public LineRecordReader {
 public:
  RegexReader(const TextFormat& format, Regex pattern, const ReadRequest& request,
              const StatementContext& context)
      : LineRecordReader(format, context),
        format_(format),
        pattern_(std::move(pattern)),
        columns_(request.columns),
        decoder_(format, context),
        warnings_(request.warn ? &context.warnings : nullptr) {}

  std::optional<size_t> next() override {
    is_matched_ = false;
    return LineRecordReader::next();
  }

  Vector decode(size_t column, const Selection& rows) override {
    if (!std::exchange(is_matched_, true)) {
      match(rows);
    }
    const Field& field = format_.columns[columns_[column]];
    VectorBuilder builder(field.type, rows.size());
    FaultyRows unfit;
    for (const uint32_t row : rows) {
      if (!add(group(row, column), builder)) {
        unfit.note(row);
      }
    }
    warn("unfit values in ", unfit, [&](const std::string& place) {
      return fmt::format(
          "{{count}} value(s) in {} became NULL. The first is in {}, where {} does not fit column {} ({}). "
          "Check the column's type and the order of the groups in input.regex.",
          format_.subject, place, quote_value(*group(unfit.first, column)), field.name, field.type.name());
    });
    return builder.finish();
  }

 private:
  GroupText& group(size_t row, size_t column) { return groups_[row * columns_.size() + column]; }

  /// Later calls of `decode` ask for no other rows.
  void match(const Selection& rows) {
    groups_.assign(line_count_ * columns_.size(), std::nullopt);
    repaired_lines_.clear();
    FaultyRows unmatched;
    FaultyRows not_utf8;
    for (const uint32_t row : rows) {
      std::string_view line = line_of(row);
      if (!lines_.block().is_ascii && !is_utf8(line)) {
        line = repaired_lines_.emplace_back(with_replacement_characters(line));
        not_utf8.note(row);
      }
      if (pattern_.find(line)) {
        keep_groups(row);
      } else {
        unmatched.note(row);
      }
    }
    warn("unmatched lines in ", unmatched, [&](const std::string& place) {
      return fmt::format(
          "{{count}} line(s) in {} do not match input.regex as a whole, and became rows of NULLs. The first "
          "is "
          "{}: {}.",
          format_.subject, place, quote_value(line_of(unmatched.first)));
    });
    warn("bad encoding in ", not_utf8, [&](const std::string& place) {
      return fmt::format(
          "{{count}} line(s) in {} are not UTF-8. The first is {}. Name the file's encoding in the property "
          "serialization.encoding.",
          format_.subject, place);
    });
  }

  void keep_groups(size_t row) {
    for (size_t column = 0; column < columns_.size(); ++column) {
      const size_t place = columns_[column];
      GroupText& text = group(row, column);
      text = place < pattern_.group_count() ? pattern_.group(place + 1) : std::nullopt;
      // Java takes a missing boolean for false.
      if (!text && format_.columns[place].type.is(TypeKind::boolean)) {
        text = "";
      }
    }
  }

  /// By Java's `valueOf`, not by the rules of delimited text. False if a value became NULL.
  bool add(const GroupText& text, VectorBuilder& builder) {
    if (!text) {
      builder.add_null();
      return true;
    }
    if (builder.type().is(TypeKind::boolean)) {
      builder.add_bool(equals_ignoring_case(*text, "true"));
      return true;
    }
    const bool has_fraction = builder.type().is_integral() && text->find('.') != std::string_view::npos;
    if (!has_fraction && decoder_.add_primitive(*text, builder)) {
      return true;
    }
    builder.add_null();
    // A dash is how logs say that there is no value.
    return text->empty() || *text == "-" || *text == "null" || *text == "\\N";
  }

  void warn(const std::string& kind, const FaultyRows& rows,
            const std::function<std::string(const std::string& place)>& describe) {
    if (rows.count > 0 && warnings_ != nullptr) {
      const size_t line = first_line_ + rows.first;
      warn_at_line(*warnings_, kind + format_.subject, rows.count, lines_, line,
                   [&] { return describe(place_of_line(lines_, line)); });
    }
  }

  const TextFormat& format_;
  Regex pattern_;
  std::vector<size_t> columns_;
  FieldDecoder decoder_;
  Warnings* warnings_;
  bool is_matched_ = false;
  /// By row of the batch, then by column of the request.
  std::vector<GroupText> groups_;
  std::deque<std::string> repaired_lines_;
};

}  // namespace

std::unique_ptr<RecordReader> make_regex_reader(const TextFormat& format, Regex pattern,
                                                const ReadRequest& request, const StatementContext& context) {
  return std::make_unique<RegexReader>(format, std::move(pattern), request, context);
}

}  // namespace hq
