#include <algorithm>
#include <utility>

#include "core/functions/adapter.hpp"
#include "core/functions/operators/operators.hpp"
#include "core/functions/operators/vector_loops.hpp"

namespace hq {
namespace {

/// AND and OR have no kernel: the evaluator computes them, each term for the rows that are still open.
BoundScalar bind_connective(const CallSite& site) {
  require_argument_count(site, 1, any_number);
  for (size_t i = 0; i < site.arguments.size(); ++i) {
    require_passable(site, i, TypeKind::boolean);
  }
  return {std::vector<Type>(site.arguments.size(), TypeKind::boolean), TypeKind::boolean};
}

Vector negate(std::span<const Vector> arguments, size_t rows) {
  return map_values<uint8_t, uint8_t>(Vector::allocate(TypeKind::boolean, rows), arguments[0],
                                      [](uint8_t value) { return value ^ 1U; });
}

Vector test_nulls(const Vector& argument, bool wanted) {
  Vector result = Vector::allocate(TypeKind::boolean, argument.size());
  auto* out = result.mutable_values<uint8_t>();
  if (argument.nulls() == nullptr) {
    std::fill_n(out, argument.size(), !wanted);
    return result;
  }
  const Vector flat = argument.flatten();
  std::transform(flat.nulls(), flat.nulls() + flat.size(), out,
                 [wanted](uint8_t null) { return (null != 0) == wanted; });
  return result;
}

void add_null_test(FunctionRegistry& registry, FunctionInfo info, bool wanted) {
  registry.add(ScalarFunction{std::move(info), [wanted](const CallSite& site) {
                                require_argument_count(site, 1);
                                return BoundScalar{
                                    argument_types(site), TypeKind::boolean,
                                    [wanted](std::span<const Vector> arguments, size_t /*rows*/) {
                                      return test_nulls(arguments[0], wanted);
                                    }};
                              }});
}

void add_truth_test(FunctionRegistry& registry, FunctionInfo info, bool truth, bool wanted) {
  add_scalar(registry, std::move(info), {{TypeKind::boolean}, TypeKind::boolean},
             [truth, wanted](std::optional<bool> value) { return (value == truth) == wanted; });
}

BoundScalar bind_assert_true(const CallSite& site) {
  const Signature signature{{TypeKind::boolean}, TypeKind::null};
  return bind_signature(site, signature, row_kernel(signature.result, [](std::optional<bool> holds) {
                          if (holds != true) {
                            throw execution_error("ASSERT_TRUE(): assertion failed.");
                          }
                          return std::optional<bool>();
                        }));
}

}  // namespace

void add_logic(FunctionRegistry& registry) {
  registry.add(ScalarFunction{
      {{"and"}, "a AND b", "FALSE if either is FALSE, else NULL if either is NULL, else TRUE."},
      bind_connective});
  registry.add(
      ScalarFunction{{{"or"}, "a OR b", "TRUE if either is TRUE, else NULL if either is NULL, else FALSE."},
                     bind_connective});
  add_kernel(registry,
             {.names = {"not", "!"}, .usage = "NOT a", .description = "The opposite of `a`.", .strict = true},
             {{TypeKind::boolean}, TypeKind::boolean}, negate);

  add_null_test(registry, {{"isnull"}, "a IS NULL", "Whether `a` is NULL."}, true);
  add_null_test(registry, {{"isnotnull"}, "a IS NOT NULL", "Whether `a` has a value."}, false);
  add_truth_test(registry, {{"istrue"}, "a IS TRUE", "Whether `a` is TRUE. Never NULL."}, true, true);
  add_truth_test(registry, {{"isnottrue"}, "a IS NOT TRUE", "Whether `a` is FALSE or NULL."}, true, false);
  add_truth_test(registry, {{"isfalse"}, "a IS FALSE", "Whether `a` is FALSE. Never NULL."}, false, true);
  add_truth_test(registry, {{"isnotfalse"}, "a IS NOT FALSE", "Whether `a` is TRUE or NULL."}, false, false);

  registry.add(ScalarFunction{
      {{"assert_true"}, "assert_true(condition)", "NULL if the condition is TRUE; else the statement fails."},
      bind_assert_true});
  add_scalar(registry,
             {{"enforce_constraint"},
              "enforce_constraint(condition[, message])",
              "TRUE, unless the condition is FALSE; then the statement fails."},
             {{TypeKind::boolean, TypeKind::string},
              TypeKind::boolean,
              {Value("Either CHECK or NOT NULL constraint violated!")}},
             [](std::optional<bool> holds, std::string_view message) {
               if (holds == false) {
                 throw execution_error(std::string(message));
               }
               return true;
             });
}

}  // namespace hq
