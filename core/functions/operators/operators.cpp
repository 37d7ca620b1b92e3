#include "core/functions/operators/operators.hpp"

namespace hq {

void add_operators(FunctionRegistry& registry) {
  add_arithmetic(registry);
  add_bit_operators(registry);
  add_casts(registry);
  add_comparisons(registry);
  add_conditionals(registry);
  add_in_list(registry);
  add_like(registry);
  add_logic(registry);
  add_shorthands(registry);
}

}  // namespace hq
