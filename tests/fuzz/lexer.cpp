#include "parser/lexer.hpp"

#include <map>

#include "parser/include/hq/script.hpp"
#include "parser/variables.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

void check_tokens(std::string_view text) {
  syntax::Lexer lexer(text);
  size_t end = 0;
  for (syntax::Token token = lexer.next(); token.kind != syntax::TokenKind::end; token = lexer.next()) {
    if (token.offset < end || token.length == 0 || token.end() > text.size()) {
      throw internal_error("a token is empty, overlaps another or lies outside the text");
    }
    end = token.end();
  }
}

std::optional<std::string> fuzzed_variable(std::string_view name) {
  static const std::map<std::string, std::string, std::less<>> values = {
      {"a", "b"}, {"b", "${a};'"}, {"empty", ""}, {"loop", "${loop}"}, {"twice", "${b}${${a}}"}};
  const auto found = values.find(name);
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

/// All that happens to a script before the parser: splitting, variables and tokens.
void fuzz_lexer(std::string_view bytes) {
  check_tokens(bytes);
  for (const ScriptStatement& statement : split_script(bytes)) {
    const SubstitutedText substituted = substitute_variables(statement.text, fuzzed_variable);
    check_tokens(substituted.text);
    const SourceRange written =
        substituted.written_range({0, static_cast<uint32_t>(substituted.text.size())});
    if (size_t{written.offset} + written.length > statement.text.size()) {
      throw internal_error("a range lies outside the written text");
    }
  }
}

std::vector<std::string> seeds_lexer() {
  return {
      "\xEF\xBB\xBFselect /*+ hint */ `a``b`, 'it\\'s' \"x\", 1.5e-3BD, .5, 2nd, _UTF-8 0x41 -- "
      "note;\r\nfrom t;",
      "set x=${twice}\\; -- note\n; dfs -ls /tmp/*; !echo it's ${a} --flag; delete jar 'a;b'; delete from t",
      "compile `a;\nb` as groovy named x; describe t c.$elem$; select a<=>b || ${${a}}${no} /* /* é */ */ "
      "'open"};
}

}  // namespace hq
