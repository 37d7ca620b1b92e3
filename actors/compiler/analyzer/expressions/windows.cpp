#include "actors/compiler/analyzer/expressions/windows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "actors/compiler/analyzer/expressions/function_calls.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "core/functions/registry.hpp"
#include "core/spelling.hpp"

namespace hq {
namespace {

using Bound = FrameBound::Kind;

const ast::Window& named_window(const ast::Name& name, std::span<const ast::NamedWindow> windows) {
  std::vector<std::string> names;
  for (const ast::NamedWindow& window : windows) {
    if (window.name.text == name.text) {
      return window.window;
    }
    names.push_back(window.name.text);
  }
  throw semantic_error(fmt::format("Unknown window '{}'.{}", name.text, did_you_mean(name.text, names)),
                       name.range);
}

// A window takes each part that it lacks from the window that it names.
ast::Window inherit(ast::Window window, std::span<const ast::NamedWindow> windows) {
  for (size_t steps = 0; !window.base.empty(); ++steps) {
    const ast::Window& base = named_window(window.base, windows);
    if (steps >= windows.size()) {
      throw semantic_error(fmt::format("The window '{}' refers to itself", window.base.text),
                           window.base.range);
    }
    if (window.partition_by.empty()) {
      window.partition_by = base.partition_by;
    }
    if (window.order_by.empty()) {
      window.order_by = base.order_by;
    }
    if (!window.frame) {
      window.frame = base.frame;
    }
    window.base = base.base;
  }
  return window;
}

bool holds_map(const Type& type) {
  return type.is(TypeKind::map) ||
         std::ranges::any_of(type.fields(), [](const Field& field) { return holds_map(field.type); });
}

ExprPtr comparable_key(const ExprPtr& key, SourceRange range) {
  if (holds_map(key->type)) {
    throw semantic_error(
        fmt::format("A window cannot be partitioned or ordered by {}: maps have no order", key->type.name()),
        range);
  }
  return key;
}

Window bind_keys(const ast::Window& syntax, const ExpressionBinder& binder) {
  Window window;
  for (const ExprPtr& key : binder.bind_list(syntax.partition_by)) {
    if (!key->is_constant()) {
      window.partition_by.push_back(comparable_key(key, syntax.range));
    }
  }
  for (const ast::SortKey& key : syntax.order_by) {
    window.order_by.push_back(
        {comparable_key(binder.bind(*key.expression), syntax.range), !key.descending, key.nulls_first});
  }
  return window;
}

FrameBound bound_of(const ast::FrameBound& bound) {
  switch (bound.kind) {
    case ast::FrameBound::Kind::unbounded_preceding:
      return {Bound::unbounded_preceding};
    case ast::FrameBound::Kind::preceding:
      return {Bound::preceding, bound.amount};
    case ast::FrameBound::Kind::following:
      return {Bound::following, bound.amount};
    case ast::FrameBound::Kind::unbounded_following:
      return {Bound::unbounded_following};
    case ast::FrameBound::Kind::current_row:
      break;
  }
  return {Bound::current_row};
}

bool has_amount(const FrameBound& bound) {
  return bound.kind == Bound::preceding || bound.kind == Bound::following;
}

bool starts_after_end(const FrameBound& start, const FrameBound& end) {
  if (start.kind == Bound::unbounded_following || end.kind == Bound::unbounded_preceding) {
    return true;
  }
  if (start.kind == Bound::unbounded_preceding || end.kind == Bound::unbounded_following) {
    return false;
  }
  const auto offset = [](const FrameBound& bound) {
    return bound.kind == Bound::preceding ? -bound.amount : bound.amount;
  };
  return offset(start) > offset(end);
}

void check_range_key(const Window& window, SourceRange range) {
  if (window.order_by.size() > 1) {
    throw semantic_error("A RANGE frame with a distance takes only one ORDER BY key", range);
  }
  const Type& type = window.order_by.front().expr->type;
  if (!type.is_primitive() || type.is(TypeKind::binary)) {
    throw semantic_error(fmt::format("A RANGE frame cannot measure distances in {}", type.name()), range);
  }
}

void set_frame(WindowCall& call, const ast::Window& syntax, const Window& window) {
  if (!syntax.frame) {
    call.by_rows = window.order_by.empty();
    call.start = {Bound::unbounded_preceding};
    call.end = {call.by_rows ? Bound::unbounded_following : Bound::current_row};
    return;
  }
  call.by_rows = syntax.frame->unit == ast::WindowFrame::Unit::rows;
  call.start = bound_of(syntax.frame->start);
  call.end = bound_of(syntax.frame->end);
  if (starts_after_end(call.start, call.end)) {
    throw semantic_error("The window frame starts after its end", syntax.range);
  }
  if (!call.by_rows && window.order_by.empty()) {
    // Without an order all rows of a partition are peers.
    call.by_rows = true;
    call.start = {Bound::unbounded_preceding};
    call.end = {Bound::unbounded_following};
  } else if (!call.by_rows && (has_amount(call.start) || has_amount(call.end))) {
    check_range_key(window, syntax.range);
  }
}

WindowCall bind_window_function(const ast::Call& syntax, SourceRange range, const ExpressionBinder& binder) {
  const FunctionRegistry& functions = builtin_functions();
  const StatementContext& context = binder.analysis().context();
  const std::string name = binder.environment().function_name(syntax.name, range);
  const FunctionInfo* info = functions.info(name);
  if (!info) {
    throw unknown_function(syntax.name, range, binder.analysis());
  }
  check_aggregate_star(syntax, range);
  WindowCall call{.function = info->names.front(),
                  .arguments = binder.bind_list(syntax.arguments),
                  .distinct = syntax.distinct};
  if (const AggregateFunction* aggregate = functions.aggregate(name)) {
    call.column.type = bind_function(*aggregate, call.arguments, range, context).result;
    return call;
  }
  const WindowFunction* function = functions.window(name);
  if (!function || syntax.distinct) {
    throw semantic_error(
        function ? fmt::format("DISTINCT needs an aggregate, which {} is not", syntax.name)
                 : fmt::format("OVER needs an aggregate or a window function, which {} is not", syntax.name),
        range);
  }
  call.column.type = bind_function(*function, call.arguments, range, context).result;
  return call;
}

void check_place(const ast::Call& call, SourceRange range, const Clause& clause) {
  if (!call.window) {
    if (!clause.enclosing_window || (call.name != "lag" && call.name != "lead")) {
      throw semantic_error(query_error::missing_over,
                           fmt::format("The window function {} needs an OVER clause", call.name), range);
    }
  } else if (!clause.windows) {
    throw semantic_error(fmt::format("A window function cannot be used in {}{}", clause.name,
                                     clause.name == "WHERE" ? "; use QUALIFY" : ""),
                         range);
  }
}

}  // namespace

ExprPtr bind_window_call(const ast::Call& call, SourceRange range, const ExpressionBinder& binder) {
  const Clause& clause = binder.clause();
  check_place(call, range, clause);
  Clause inner{.name = "another window function",
               .extra = clause.extra,
               .aggregation = clause.aggregation,
               .aliases = AliasUse::fallback};
  const ast::Window syntax = call.window ? inherit(*call.window, binder.block().windows) : ast::Window{};
  const Window window =
      call.window ? bind_keys(syntax, ExpressionBinder(binder.block(), inner)) : *clause.enclosing_window;
  inner.enclosing_window = &window;
  WindowCall bound = bind_window_function(call, range, ExpressionBinder(binder.block(), inner));
  set_frame(bound, syntax, window);
  return clause.extra->add_window_call(window, std::move(bound), binder.analysis());
}

void check_window_names(std::span<const ast::NamedWindow> windows) {
  std::set<std::string> seen;
  for (const ast::NamedWindow& window : windows) {
    if (!seen.insert(window.name.text).second) {
      throw semantic_error(fmt::format("The window '{}' is defined twice", window.name.text),
                           window.name.range);
    }
  }
}

}  // namespace hq
