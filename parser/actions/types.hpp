#pragma once

#include <string>
#include <vector>

#include "core/type.hpp"
#include "parser/lexer.hpp"

// The grammar's actions for types, whose names are not keywords.
namespace hq::syntax {

/// The words that name a type, in lower case.
std::vector<std::string> type_words();

/// `name`, `name(size)` or `name(size, scale)`; what was left out is `{}`.
Type primitive_type(const Token& name, const Token& size, const Token& scale);
/// `double precision`.
Type two_word_type(const Token& name);
/// `timestamp with local time zone`.
Type local_time_zone_type(const Token& name);
/// `array<...>`, `map<...>` or `uniontype<...>`.
Type container_type(const Token& name, const std::vector<Type>& arguments);
Type struct_type(const Token& name, std::vector<Field> fields);

}  // namespace hq::syntax
