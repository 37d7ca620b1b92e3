#include <utility>

#include "core/functions/adapter.hpp"
#include "core/functions/kernel_results.hpp"
#include "core/functions/operators/like_pattern.hpp"
#include "core/functions/operators/operators.hpp"

namespace hq {
namespace {

Kernel like_kernel(const Expr& pattern) {
  if (pattern.is_constant() && pattern.type.is_text() && !pattern.value.is_null()) {
    return row_kernel(TypeKind::boolean, [compiled = LikePattern(pattern.value.as_string())](
                                             std::string_view text) { return compiled.matches(text); });
  }
  return row_kernel(TypeKind::boolean, [last = std::string(), compiled = LikePattern("")](
                                           std::string_view text, std::string_view current) mutable {
    if (current != last) {
      last = current;
      compiled = LikePattern(current);
    }
    return compiled.matches(text);
  });
}

std::vector<Type> text_parameters(const CallSite& site, size_t most) {
  require_argument_count(site, 2, most);
  for (size_t i = 0; i < site.arguments.size(); ++i) {
    require_passable(site, i, TypeKind::string);
  }
  return std::vector<Type>(site.arguments.size(), TypeKind::string);
}

BoundScalar bind_like(const CallSite& site) {
  return {text_parameters(site, 2), TypeKind::boolean, like_kernel(*site.arguments[1])};
}

/// One pattern whose answer is `decisive` settles a row. As in Hive, any NULL pattern makes it NULL.
BoundScalar bind_like_many(const CallSite& site, bool decisive) {
  BoundScalar bound{text_parameters(site, any_number), TypeKind::boolean};
  for (size_t i = 0; i < site.arguments.size(); ++i) {
    if (const Type& type = site.arguments[i]->type; !type.is_text() && !type.is(TypeKind::null)) {
      throw argument_type_error(site, i, "a string");
    }
  }
  std::vector<Kernel> kernels;
  for (const ExprPtr& pattern : site.arguments.subspan(1)) {
    kernels.push_back(like_kernel(*pattern));
  }
  bound.kernel = [kernels = std::move(kernels), decisive](std::span<const Vector> arguments, size_t rows) {
    Vector result = kernels[0](arguments.first(2), rows);
    auto* answers = result.mutable_values<uint8_t>();
    for (size_t i = 1; i < kernels.size(); ++i) {
      const Vector next = kernels[i](std::vector{arguments[0], arguments[i + 1]}, rows);
      inherit_nulls(result, next);
      for (size_t row = 0; row < rows; ++row) {
        answers[row] = decisive ? answers[row] | next.at<uint8_t>(row) : answers[row] & next.at<uint8_t>(row);
      }
    }
    return result;
  };
  return bound;
}

}  // namespace

void add_like(FunctionRegistry& registry) {
  const auto add = [&](FunctionInfo info, BoundScalar (*bind)(const CallSite&)) {
    info.strict = true;
    registry.add(ScalarFunction{std::move(info), bind});
  };
  add({{"like"},
       "text LIKE pattern",
       "Whether the whole text matches: `%` is any text, `_` is one character, `\\%` and `\\_` are "
       "themselves."},
      bind_like);
  add({{"likeany"}, "text LIKE ANY (pattern, ...)", "Whether the text matches at least one pattern."},
      [](const CallSite& site) { return bind_like_many(site, true); });
  add({{"likeall"}, "text LIKE ALL (pattern, ...)", "Whether the text matches every pattern."},
      [](const CallSite& site) { return bind_like_many(site, false); });
}

}  // namespace hq
