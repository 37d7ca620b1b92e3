#include <fmt/core.h>

#include "core/functions/aggregates/families.hpp"
#include "core/functions/arguments.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/registry.hpp"

// The signatures of the functions that exist only over a window. actors/tasks/window computes them.
namespace hq {
namespace {

void add_ranking(FunctionRegistry& registry, const std::string& name, TypeKind result,
                 std::string description) {
  registry.add(WindowFunction{{{name}, name + "() over (...)", std::move(description)},
                              [result](const CallSite& site) {
                                require_argument_count(site, 0);
                                return BoundWindowFunction{{}, result};
                              }});
}

BoundWindowFunction bind_ntile(const CallSite& site) {
  require_argument_count(site, 1);
  constant_count(site, 0, 1);
  return {{TypeKind::integer}, TypeKind::integer};
}

BoundWindowFunction bind_shift(const CallSite& site) {
  require_argument_count(site, 1, 3);
  std::vector<Type> parameters = argument_types(site);
  if (parameters.size() > 1) {
    constant_count(site, 1, 0);
  }
  if (parameters.size() > 2) {
    if (parameters[0].is(TypeKind::null)) {
      parameters[0] = parameters[2];
    }
    if (parameters[2] != parameters[0] && !can_cast(parameters[2], parameters[0])) {
      throw argument_type_error(site, 2, parameters[0].name());
    }
    parameters[2] = parameters[0];
  }
  return {parameters, parameters[0]};
}

BoundWindowFunction bind_frame_edge(const CallSite& site) {
  require_argument_count(site, 1, 2);
  if (site.arguments.size() == 2) {
    require_kind(site, 1, TypeKind::boolean);
    require_constant(site, 1);
  }
  return {argument_types(site), site.arguments[0]->type};
}

}  // namespace

void add_window_functions(FunctionRegistry& registry) {
  add_ranking(registry, "row_number", TypeKind::integer, "The row's place in its partition, from 1.");
  add_ranking(registry, "rank", TypeKind::integer,
              "One more than the number of rows that sort before this one.");
  add_ranking(registry, "dense_rank", TypeKind::integer, "The rank without gaps after ties.");
  add_ranking(registry, "percent_rank", TypeKind::float64, "(rank - 1) / (rows - 1), or 0 for a single row.");
  add_ranking(registry, "cume_dist", TypeKind::float64,
              "The share of rows that sort before this one or with it.");
  registry.add(WindowFunction{{{"ntile"},
                               "ntile(count) over (...)",
                               "In which of `count` equal parts of its partition the row is, from 1."},
                              bind_ntile});
  for (const auto& [name, direction] : {std::pair{"lead", "after"}, {"lag", "before"}}) {
    registry.add(WindowFunction{
        {{name},
         fmt::format("{}(value[, distance[, default]]) over (...)", name),
         fmt::format("The value `distance` rows, or one, {} this one; `default` if there is no such row.",
                     direction)},
        bind_shift});
  }
  for (const std::string edge : {"first", "last"}) {
    registry.add(WindowFunction{
        {{edge + "_value"},
         edge + "_value(value[, skip_nulls]) over (...)",
         fmt::format("The {0} value in the frame; if `skip_nulls` is true, the {0} that is not NULL.", edge)},
        bind_frame_edge});
  }
}

}  // namespace hq
