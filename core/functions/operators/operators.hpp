#pragma once

#include "core/functions/registry.hpp"

// One a file of this folder.
namespace hq {

void add_arithmetic(FunctionRegistry& registry);
void add_bit_operators(FunctionRegistry& registry);
void add_casts(FunctionRegistry& registry);
void add_comparisons(FunctionRegistry& registry);
void add_conditionals(FunctionRegistry& registry);
void add_in_list(FunctionRegistry& registry);
void add_like(FunctionRegistry& registry);
void add_logic(FunctionRegistry& registry);
void add_shorthands(FunctionRegistry& registry);

}  // namespace hq
