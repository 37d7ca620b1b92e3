#include "serde/json/json_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "serde/json/json_decoder.hpp"
#include "serde/text/encoding.hpp"
#include "serde/text/line_serde.hpp"
#include "serde/text/misread_log.hpp"

namespace hq {
namespace {

std::string describe_mismatch(const Field& column, const JsonMismatch& mismatch) {
  return fmt::format("{} does not fit field {}{} ({})", quote_value(mismatch.value), column.name,
                     mismatch.path, mismatch.type.name());
}

std::string describe_syntax(std::string_view line, const JsonScan& scan) {
  if (scan.is_too_deep) {
    return fmt::format("the JSON is nested more than {} levels deep", max_nesting);
  }
  if (line.find('\0') != std::string_view::npos) {
    return "it seems to be UTF-16 or not text at all; the property serialization.encoding names an encoding";
  }
  const std::string_view text = trim(line);
  if (text == "{" || text.starts_with('[')) {
    return "each record must be one object on a line of its own, with no array around the records";
  }
  if (!text.starts_with('{')) {
    return quote_value(line) + " is not a JSON object";
  }
  const std::string field =
      scan.last_key ? fmt::format(" in or after field {}", quote_value(*scan.last_key)) : "";
  if (scan.end == line.size()) {
    return "the record is cut off" + field;
  }
  return fmt::format("the JSON is invalid at {}{}", quote_value(line.substr(scan.end)), field);
}

/// Splits each line into tokens, and converts only the values that are asked for.
class JsonReader : public LineRecordReader {
 public:
  JsonReader(const TextFormat& format, const JsonDialect& dialect, const ReadRequest& request,
             const StatementContext& context)
      : LineRecordReader(format, context),
        format_(format),
        dialect_(dialect),
        columns_(request.columns),
        warnings_(request.warn ? &context.warnings : nullptr),
        members_(format.columns, dialect),
        decoder_(format, dialect, context),
        log_(format, lines_, warnings_),
        found_(format.columns.size()) {}

  std::optional<size_t> next() override {
    if (!LineRecordReader::next()) {
      return std::nullopt;
    }
    tokens_.clear();
    values_.clear();
    record_lines_.clear();
    trials_.clear();
    for (uint32_t line = 0; line < line_count_; ++line) {
      if (find_values(line) && (!dialect_.skips_malformed || values_fit(line))) {
        keep_record(line);
      }
    }
    warn_of_lines();
    return record_lines_.size();
  }

  Vector decode(size_t column, const Selection& rows) override {
    const Field& field = format_.columns[columns_[column]];
    VectorBuilder builder(field.type, rows.size());
    LineTally doubts;
    std::string first_doubt;
    for (const uint32_t row : rows) {
      const uint32_t line = record_lines_[row];
      const size_t token = values_[row * columns_.size() + column];
      if (!decoder_.add(token == no_token ? nullptr : &tokens_[token], line_of(line).data(), builder)) {
        throw bad_record(line, describe_mismatch(field, decoder_.mismatch()));
      }
      if (decoder_.take_doubt() && doubts.note(first_line_ + line)) {
        first_doubt = describe_mismatch(field, decoder_.mismatch());
      }
      if (token != no_token) {
        check_text(first_line_ + line, columns_[column], text_of_value(line, token));
      }
    }
    doubts.warn(warnings_, "unfit values in " + format_.subject, lines_, [&](const std::string& place) {
      return fmt::format("{{count}} value(s) in {} became NULL or false. The first is in {}, where {}.",
                         format_.subject, place, first_doubt);
    });
    log_.flush();
    return builder.finish();
  }

  Vector offsets(const Selection& rows) override {
    return LineRecordReader::offsets(Selection::of(record_lines_).select(rows));
  }

 private:
  static constexpr size_t no_token = SIZE_MAX;

  /// Fills `found_`, and tells whether the line is a record.
  bool find_values(uint32_t line) {
    const std::string_view text = line_of(line);
    std::ranges::fill(found_, nullptr);
    if (trim(text).empty()) {
      if (dialect_.skips_malformed) {
        return skip(line, [] { return "the line is blank"; });
      }
      blank_lines_.note(first_line_ + line);
      return true;
    }
    const size_t root = tokens_.size();
    const JsonScan scan = tokenize_json(text, tokens_);
    if (!scan.is_valid || !is_record(&tokens_[root])) {
      return skip(line, [&] { return describe_syntax(text, scan); });
    }
    if (const std::string_view rest = trim(text.substr(scan.end)); !rest.empty() && rest != ",") {
      crowded_lines_.note(first_line_ + line);
    }
    members_.find(&tokens_[root], text.data(), found_.data());
    return true;
  }

  /// An array of objects is far more likely all of a file's records than the columns of one.
  bool is_record(const JsonToken* root) const {
    return root->kind == JsonKind::object ||
           (dialect_.is_openx &&
            !(root->span > 1 && root[1].kind == JsonKind::object && format_.columns[0].type.is_primitive()));
  }

  /// It tries every column, so that which records are skipped does not depend on the query.
  bool values_fit(uint32_t line) {
    for (size_t column = 0; column < format_.columns.size(); ++column) {
      const Field& field = format_.columns[column];
      if (column == trials_.size()) {
        trials_.emplace_back(field.type);
      }
      const bool fits =
          field.type.is_text() || decoder_.add(found_[column], line_of(line).data(), trials_[column]);
      decoder_.take_doubt();
      if (!fits) {
        trials_.clear();
        return skip(line, [&] { return describe_mismatch(field, decoder_.mismatch()); });
      }
    }
    return true;
  }

  void keep_record(uint32_t line) {
    record_lines_.push_back(line);
    for (const size_t column : columns_) {
      values_.push_back(found_[column] == nullptr ? no_token
                                                  : static_cast<size_t>(found_[column] - tokens_.data()));
    }
  }

  /// Returns false if it returns.
  bool skip(uint32_t line, const std::function<std::string()>& describe) {
    if (!dialect_.skips_malformed) {
      throw bad_record(line, describe());
    }
    if (skipped_lines_.note(first_line_ + line)) {
      first_skip_cause_ = describe();
    }
    return false;
  }

  Error bad_record(uint32_t line, const std::string& cause) {
    return execution_error(
        fmt::format("Cannot read {}: {}. The property ignore.malformed.json skips such records",
                    place_of_line(lines_, first_line_ + line), cause));
  }

  /// Up to the end of its last token.
  std::string_view text_of_value(uint32_t line, size_t token) const {
    const JsonToken& last = tokens_[token + tokens_[token].span - 1];
    return line_of(line).substr(tokens_[token].offset, last.offset + last.length - tokens_[token].offset);
  }

  void check_text(size_t line, size_t column, std::string_view text) {
    if (!lines_.block().is_ascii && !is_utf8(text)) {
      log_.note_not_utf8(line, column);
    }
    log_.check_date(line, column, text);
  }

  void warn_of_lines() {
    skipped_lines_.warn(
        warnings_, "skipped records in " + format_.subject, lines_, [&](const std::string& place) {
          return fmt::format("{{count}} malformed record(s) in {} were skipped. The first is {}: {}.",
                             format_.subject, place, first_skip_cause_);
        });
    blank_lines_.warn(warnings_, "blank lines in " + format_.subject, lines_, [&](const std::string& place) {
      return fmt::format("{{count}} blank line(s) in {} became rows of NULLs. The first is {}.",
                         format_.subject, place);
    });
    crowded_lines_.warn(warnings_, "crowded lines in " + format_.subject, lines_,
                        [&](const std::string& place) {
                          return fmt::format(
                              "{{count}} line(s) in {} go on after their record, and the rest was not read. "
                              "The first is {}. Each record needs a line of its own.",
                              format_.subject, place);
                        });
  }

  const TextFormat& format_;
  const JsonDialect& dialect_;
  std::vector<size_t> columns_;
  Warnings* warnings_;
  JsonMembers members_;
  JsonDecoder decoder_;
  MisreadLog log_;
  LineTally skipped_lines_;
  std::string first_skip_cause_;
  LineTally blank_lines_;
  LineTally crowded_lines_;

  std::vector<JsonToken> tokens_;
  /// By row: its line in the batch, and the token of each requested column.
  std::vector<uint32_t> record_lines_;
  std::vector<size_t> values_;
  /// By column of the table, for the line at hand.
  std::vector<const JsonToken*> found_;
  std::vector<VectorBuilder> trials_;
};

}  // namespace

std::unique_ptr<RecordReader> make_json_reader(const TextFormat& format, const JsonDialect& dialect,
                                               const ReadRequest& request, const StatementContext& context) {
  return std::make_unique<JsonReader>(format, dialect, request, context);
}

}  // namespace hq
