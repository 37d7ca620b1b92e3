#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/type.hpp"

namespace hq::ast {
struct Expression;
struct Query;
struct Statement;
using ExpressionPtr = std::shared_ptr<const Expression>;
using QueryPtr = std::shared_ptr<const Query>;
using StatementPtr = std::shared_ptr<const Statement>;
}  // namespace hq::ast

// HiveQL text to syntax trees, which own their strings. Safe on any thread. Each function throws a parse
// error placed in `text`, or `unsupported` for a statement of Hive's that hq knows only by name. No tree is
// more than about 1,000 levels deep, so its readers may recurse.
namespace hq {

/// One statement, with or without a closing semicolon.
ast::StatementPtr parse_statement(std::string_view text);
/// The stored text of a view.
ast::QueryPtr parse_query(std::string_view text);
/// The stored text of a default, a check or a macro.
ast::ExpressionPtr parse_expression(std::string_view text);
/// A type as DDL or `Type::name` writes it. Field names may be reserved words.
Type parse_type(std::string_view text);

/// All keywords, in upper case and sorted.
std::span<const std::string> keywords();
/// Whether `word` needs backticks to be a name.
bool is_reserved_word(std::string_view word);

}  // namespace hq
