#pragma once

#include <cstddef>
#include <string>

#include "core/settings.hpp"
#include "parser/ast/expression.hpp"

namespace hq {

/// The name of the select item at `place` if it has no alias and is no plain column.
std::string generated_name(const ast::Expression& item, size_t place, const Settings& settings);

}  // namespace hq
