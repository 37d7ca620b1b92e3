#pragma once

#include <string>

#include "parser/parser.hpp"

namespace hq {

/// The text of EXPLAIN AST: a node a line, with its children indented below it. Each line ends in "\n".
std::string print_ast(const ast::Statement& statement);
std::string print_ast(const ast::Expression& expression);

}  // namespace hq
