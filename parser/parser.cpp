#include "parser/parser.hpp"

#include <utility>

#include "core/error.hpp"
#include "parser/grammar.h"
#include "parser/parse_run.hpp"
#include "parser/syntax_error.hpp"

namespace hq {
namespace {

template <class Result>
Result parse(std::string_view text, syntax::Terminal start, Result syntax::Context::* result) {
  constexpr size_t max_length = size_t{64} << 20;
  if (text.size() > max_length) {
    throw parse_error("The statement is longer than 64 MiB. Put its data in a file and use LOAD DATA", {});
  }
  syntax::ParseRun run(text, start);
  if (!run.advance()) {
    throw syntax::syntax_error(run, text, start);
  }
  return std::move(run.context().*result);
}

}  // namespace

ast::StatementPtr parse_statement(std::string_view text) {
  return parse(text, TK_StartStatement, &syntax::Context::statement);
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
