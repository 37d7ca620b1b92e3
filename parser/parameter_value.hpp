#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parser/parser.hpp"

namespace hq {

/// What a `?` stands for: NULL, or the text of a value of a primitive type.
struct ParameterValue {
  Type type;
  std::string text;
};

using ParametersPtr = std::shared_ptr<const std::vector<ParameterValue>>;

/// Each `?` becomes a constant of the tree; the values never pass the lexer. Throws unless there is one for
/// each.
ast::StatementPtr parse_statement(std::string_view text, std::span<const ParameterValue> parameters);

/// Whether HiveQL has a `?` outside its strings, names and comments.
bool has_parameter(std::string_view text);

}  // namespace hq
