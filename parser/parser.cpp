#include "parser/parser.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "parser/actions/parameters.hpp"
#include "parser/grammar.h"
#include "parser/parse_run.hpp"
#include "parser/syntax_error.hpp"

namespace hq {
namespace {

/// A token takes about 150 bytes on its way through the compiler, however short its text is.
void check_token_count(std::string_view text) {
  constexpr size_t max_tokens = 10'000'000;
  if (text.size() <= max_tokens) {
    return;
  }
  syntax::Lexer lexer(text);
  for (size_t count = 0; lexer.next().kind != syntax::TokenKind::end; ++count) {
    if (count == max_tokens) {
      throw parse_error(fmt::format("The statement has more than {} words, values and symbols. Put its data "
                                    "in a file and use LOAD DATA",
                                    max_tokens),
                        {});
    }
  }
}

template <class Result>
Result parse(std::string_view text, syntax::Terminal start, Result syntax::Context::* result,
             std::span<const ParameterValue> parameters = {}) {
  check_statement_bytes(text.size());
  check_token_count(text);
  syntax::ParseRun run(text, start);
  run.context().parameters = parameters;
  if (!run.advance()) {
    throw syntax::syntax_error(run, text, start);
  }
  syntax::check_parameter_count(run.context());
  return std::move(run.context().*result);
}

}  // namespace

ast::StatementPtr parse_statement(std::string_view text) {
  return parse(text, TK_StartStatement, &syntax::Context::statement);
}

ast::StatementPtr parse_statement(std::string_view text, std::span<const ParameterValue> parameters) {
  return parse(text, TK_StartStatement, &syntax::Context::statement, parameters);
}

bool has_parameter(std::string_view text) {
  syntax::Lexer lexer(text);
  for (syntax::Token token = lexer.next(); token.kind != syntax::TokenKind::end; token = lexer.next()) {
    if (token.is_symbol("?")) {
      return true;
    }
  }
  return false;
}

ast::QueryPtr parse_query(std::string_view text) {
  return parse(text, TK_StartQuery, &syntax::Context::query);
}

ast::ExpressionPtr parse_expression(std::string_view text) {
  return parse(text, TK_StartExpression, &syntax::Context::expression);
}

Type parse_type(std::string_view text) {
  return parse(text, TK_StartType, &syntax::Context::type);
}

}  // namespace hq
