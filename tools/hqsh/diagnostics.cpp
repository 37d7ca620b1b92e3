#include "tools/hqsh/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/secrets.hpp"
#include "core/text_conversion.hpp"
#include "hq/statement.hpp"
#include "tools/hqsh/console.hpp"

namespace hq {
namespace {

// Generated statements have lines of megabytes.
constexpr size_t bytes_around_place = 70;

/// A line of the script, cut in two at a place.
struct SplitLine {
  size_t number = 1;
  std::string before;
  std::string after;
};

/// What precedes the statement on its first line. A secret there may be set by an earlier line.
std::string masked_text_before(const StatementSource& source) {
  std::string_view rest = source.script.text;
  for (size_t line = 1; line < source.statement.line; ++line) {
    rest.remove_prefix(rest.find('\n') + 1);
  }
  const size_t line_start = source.script.text.size() - rest.size();
  return with_secrets_masked(
             std::string(source.script.text.substr(0, line_start + source.statement.column - 1)))
      .substr(line_start);
}

SplitLine split_line_at(const StatementSource& source, size_t offset) {
  const std::string masked = with_secrets_masked(source.statement.text);
  const std::string_view text = masked;
  const std::string_view head = text.substr(0, offset);
  const std::string_view tail = text.substr(head.size());
  const size_t breaks = std::ranges::count(head, '\n');
  return {.number = source.script.first_line + source.statement.line - 1 + breaks,
          .before = fmt::format("{}{}", breaks == 0 ? masked_text_before(source) : "",
                                head.substr(head.rfind('\n') + 1)),
          .after = std::string(tail.substr(0, tail.find('\n')))};
}

size_t start_of_character(std::string_view text, size_t at) {
  while (at > 0 && (text[at] & 0xC0) == 0x80) {
    --at;
  }
  return at;
}

void shorten(SplitLine& line) {
  if (line.before.size() > bytes_around_place) {
    line.before.replace(0, start_of_character(line.before, line.before.size() - bytes_around_place), "...");
  }
  if (line.after.size() > bytes_around_place) {
    line.after.replace(start_of_character(line.after, bytes_around_place), std::string::npos, "...");
  }
  const auto is_control = [](unsigned char c) { return c < ' '; };
  std::ranges::replace_if(line.before, is_control, ' ');
  std::ranges::replace_if(line.after, is_control, ' ');
}

std::string place_text(const StatementSource& source, Position position) {
  SplitLine line = split_line_at(source, position ? position->offset : 0);
  const std::string place =
      fmt::format("  --> {}:{}:{}\n", source.script.name, line.number, character_count(line.before) + 1);
  shorten(line);
  std::string excerpt = fmt::format("{}   | {}{}\n", place, line.before, line.after);
  if (!position) {
    return excerpt;
  }
  const size_t carets = std::max<size_t>(1, display_width(line.after.substr(0, position->length)));
  return fmt::format("{}   | {}{}\n", excerpt, std::string(display_width(line.before), ' '),
                     std::string(carets, '^'));
}

}  // namespace

void report(const Error& error, const StatementSource& source) {
  const bool has_place = error.kind() != ErrorKind::cancelled;
  print_message(failure_line(error) + "\n" + (has_place ? place_text(source, error.position()) : ""));
}

void report(const StatementWarning& warning, const StatementSource& source) {
  print_message(fmt::format("WARNING: {}\n{}", warning.text, place_text(source, warning.position)));
}

void report(const Error& error) {
  print_message(failure_line(error) + "\n");
}

}  // namespace hq
