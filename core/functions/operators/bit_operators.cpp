#include <utility>

#include "core/functions/adapter.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/operators/operators.hpp"

namespace hq {
namespace {

/// The widest of `count` integer arguments.
Type widest_integer(const CallSite& site, size_t count) {
  require_argument_count(site, count);
  Type widest = TypeKind::tinyint;
  for (size_t i = 0; i < count; ++i) {
    if (!converts_implicitly(site.arguments[i]->type, TypeKind::bigint)) {
      throw argument_type_error(site, i, "an integer");
    }
    widest = *common_type(widest, site.arguments[i]->type);
  }
  return widest;
}

template <class Body>
void add_operator(FunctionRegistry& registry, FunctionInfo info, size_t count, Body body) {
  info.strict = true;
  registry.add(ScalarFunction{std::move(info), [count, body](const CallSite& site) {
                                const Type type = widest_integer(site, count);
                                return bind_rows(std::vector(count, type), type, body);
                              }});
}

}  // namespace

void add_bit_operators(FunctionRegistry& registry) {
  add_operator(registry, {{"&"}, "a & b", "The bits that are set in both integers."}, 2,
               [](int64_t a, int64_t b) { return a & b; });
  add_operator(registry, {{"|"}, "a | b", "The bits that are set in either integer."}, 2,
               [](int64_t a, int64_t b) { return a | b; });
  add_operator(registry, {{"^"}, "a ^ b", "The bits that are set in just one of the integers."}, 2,
               [](int64_t a, int64_t b) { return a ^ b; });
  add_operator(registry, {{"~"}, "~a", "The integer with every bit flipped."}, 1,
               [](int64_t a) { return ~a; });
}

}  // namespace hq
