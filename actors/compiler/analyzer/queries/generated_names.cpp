#include "actors/compiler/analyzer/queries/generated_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/ascii.hpp"

namespace hq {
namespace {

constexpr size_t longest_function_prefix = 20;
constexpr std::string_view word_characters = "abcdefghijklmnopqrstuvwxyz0123456789_";
/// Operators that are written as signs, though their functions have names.
constexpr std::array named_signs = {"negative", "positive", "index"};
constexpr std::array word_operators = {"and", "or", "not", "div", "like", "rlike"};

bool is_sign(const ast::Call& call) {
  return call.name.find_first_of(word_characters) == std::string::npos ||
         std::ranges::count(named_signs, call.name) > 0;
}

bool is_named_after_function(const ast::Expression& item) {
  const auto* call = item.as<ast::Call>();
  if (!call) {
    return item.as<ast::Cast>() != nullptr;
  }
  return !call->star && !call->distinct && !is_sign(*call) &&
         std::ranges::count(word_operators, call->name) == 0;
}

void add_words(std::string_view text, std::vector<std::string>& words) {
  std::string spaced = to_lower(text);
  std::ranges::replace_if(
      spaced, [](char c) { return word_characters.find(c) == std::string_view::npos; }, ' ');
  for (const std::string_view word : split(spaced, ' ')) {
    if (!word.empty()) {
      words.emplace_back(word);
    }
  }
}

/// The names and constants of an expression, each function before its arguments.
void add_words(const ast::Expression& expression, std::vector<std::string>& words) {
  if (const auto* call = expression.as<ast::Call>()) {
    add_words(is_sign(*call) ? "" : call->name, words);
    for (const ast::ExpressionPtr& argument : call->arguments) {
      add_words(*argument, words);
    }
  } else if (const auto* reference = expression.as<ast::ColumnRef>()) {
    for (const ast::Name& part : reference->parts) {
      add_words(part.text, words);
    }
  } else if (const auto* access = expression.as<ast::FieldAccess>()) {
    add_words(*access->operand, words);
    add_words(access->field.text, words);
  } else if (const auto* cast = expression.as<ast::Cast>()) {
    add_words(*cast->operand, words);
  } else if (const auto* literal = expression.as<ast::Literal>()) {
    add_words(literal->text, words);
  }
}

}  // namespace

std::string generated_name(const ast::Expression& item, size_t place, const Settings& settings) {
  if (!settings.boolean("hive.autogen.columnalias.prefix.includefuncname") ||
      !is_named_after_function(item)) {
    return settings.text("hive.autogen.columnalias.prefix.label") + std::to_string(place);
  }
  std::vector<std::string> words;
  add_words(item, words);
  return fmt::format("{}_{}", join(words, "_").substr(0, longest_function_prefix), place);
}

}  // namespace hq
