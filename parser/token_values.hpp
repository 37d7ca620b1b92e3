#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "parser/ast/expression.hpp"
#include "parser/ast/name.hpp"
#include "parser/lexer.hpp"

// What tokens stand for. A token of length 0 is an optional one that was left out.
namespace hq::syntax {

/// A word or a quoted name without its backticks, in its written case.
std::string written_name(const Token& token);
ast::Name name_of(const Token& token);

/// A string's characters, with Hive's escapes resolved.
std::string string_of(const Token& token);
std::optional<std::string> optional_string_of(const Token& token);
/// In UTF-8.
std::string charset_string_of(const Token& token);

ast::Literal number_of(const Token& token);
/// Throws unless the token is digits alone.
int64_t integer_of(const Token& token);

}  // namespace hq::syntax
