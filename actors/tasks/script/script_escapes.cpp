#include "actors/tasks/script/script_escapes.hpp"

#include <string>

#include "core/vector_builder.hpp"

namespace hq {
namespace {

constexpr std::string_view escaped_characters = "\t\n\r\\";
constexpr std::string_view escape_letters = "tnr\\";

void append_escaped(std::string& out, std::string_view text) {
  for (const char c : text) {
    if (const size_t index = escaped_characters.find(c); index != std::string_view::npos) {
      out += '\\';
      out += escape_letters[index];
    } else {
      out += c;
    }
  }
}

void append_unescaped(std::string& out, std::string_view text) {
  for (size_t at = 0; at < text.size(); ++at) {
    const bool may_escape = text[at] == '\\' && at + 1 < text.size();
    if (const size_t index = may_escape ? escape_letters.find(text[at + 1]) : std::string_view::npos;
        index != std::string_view::npos) {
      out += escaped_characters[index];
      ++at;
    } else {
      out += text[at];
    }
  }
}

Batch rewrite_strings(Batch batch, void (*append)(std::string&, std::string_view)) {
  std::string text;
  for (Vector& column : batch.columns) {
    if (!column.type().is_text()) {
      continue;
    }
    VectorBuilder rewritten(column.type(), batch.rows);
    for (size_t row = 0; row < batch.rows; ++row) {
      if (column.is_null(row)) {
        rewritten.add_null();
        continue;
      }
      text.clear();
      append(text, column.at<StringRef>(row).view());
      rewritten.add_string(text);
    }
    column = rewritten.finish();
  }
  return batch;
}

}  // namespace

Batch escape_for_script(Batch batch) {
  return rewrite_strings(std::move(batch), append_escaped);
}

Batch unescape_from_script(Batch batch) {
  return rewrite_strings(std::move(batch), append_unescaped);
}

}  // namespace hq
