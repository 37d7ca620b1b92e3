#include "core/functions/operators/cast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/functions/arguments.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/kernel_results.hpp"
#include "core/functions/nested.hpp"
#include "core/functions/operators/operators.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

/// Flat, and with no list elements but those of its rows, which may be few of a large vector's.
Vector compacted(const Vector& vector) {
  VectorBuilder builder(vector.type(), vector.size());
  builder.append(vector);
  return builder.finish();
}

Kernel nested_kernel(const Type& from, const Type& to, const StatementContext& context) {
  std::vector<Kernel> kernels;
  for (size_t i = 0; i < to.fields().size(); ++i) {
    kernels.push_back(cast_kernel(from.fields()[i].type, to.fields()[i].type, context));
  }
  return [to, kernels = std::move(kernels)](std::span<const Vector> arguments, size_t /*rows*/) {
    const bool is_list = to.storage() == Storage::list;
    const Vector source = is_list ? compacted(arguments[0]) : arguments[0].flatten();
    std::vector<Vector> children;
    for (const Vector& child : source.children()) {
      children.push_back(kernels[children.size()]({&child, 1}, child.size()));
    }
    return with_children(source, to, std::move(children));
  };
}

BoundScalar bind_cast(const CallSite& site) {
  require_argument_count(site, 1);
  return {argument_types(site), site.target, cast_kernel(site.arguments[0]->type, site.target, site.context)};
}

}  // namespace

Kernel relabel_kernel(const Type& to) {
  return [to](std::span<const Vector> arguments, size_t /*rows*/) { return arguments[0].with_type(to); };
}

Kernel null_kernel(const Type& to) {
  return [to](std::span<const Vector> /*arguments*/, size_t rows) { return null_vector(to, rows); };
}

Kernel chain_kernels(Kernel first, Kernel second) {
  return
      [first = std::move(first), second = std::move(second)](std::span<const Vector> arguments, size_t rows) {
        const Vector between = first(arguments, rows);
        return second({&between, 1}, rows);
      };
}

Kernel cast_kernel(const Type& from, const Type& to, const StatementContext& context) {
  if (!can_cast(from, to)) {
    throw semantic_error(ErrorCode::invalid_argument,
                         fmt::format("Wrong arguments: cannot convert {} to {}", from.name(), to.name()));
  }
  if (from == to) {
    return relabel_kernel(to);
  }
  if (from.is(TypeKind::null)) {
    return null_kernel(to);
  }
  if (!to.is_primitive()) {
    return nested_kernel(from, to, context);
  }
  if (to.storage() == Storage::string) {
    return cast_to_text_kernel(from, to, context);
  }
  if (from.is_text()) {
    return cast_from_text_kernel(to, context);
  }
  const auto is_number = [](const Type& type) { return type.is_numeric() || type.is(TypeKind::boolean); };
  return is_number(from) && is_number(to) ? number_cast_kernel(from, to)
                                          : time_cast_kernel(from, to, context);
}

void add_casts(FunctionRegistry& registry) {
  registry.add(
      ScalarFunction{{.names = {"cast"},
                      .usage = "CAST(a AS type)",
                      .description = "The value in another type, or NULL if it has no counterpart there.",
                      .strict = true},
                     bind_cast});
}

}  // namespace hq
