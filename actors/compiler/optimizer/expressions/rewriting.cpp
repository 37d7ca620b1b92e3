#include "actors/compiler/optimizer/expressions/rewriting.hpp"

#include <algorithm>

#include "actors/compiler/optimizer/expressions/simplify.hpp"
#include "core/error.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/registry.hpp"

namespace hq {
namespace {

/// How many nodes inlining may repeat. Unbounded, nested `x + x` would double an expression at each level.
constexpr size_t max_repeated_nodes = 200;
/// Keeps a long chain of Selects from becoming one expression, which each further link would walk again.
constexpr size_t max_inlined_height = 100;

void count_reads(const Expr& expr, std::unordered_map<ColumnId, size_t>& reads) {
  if (expr.is_column()) {
    ++reads[expr.column];
  }
  for (const ExprPtr& argument : expr.arguments) {
    count_reads(*argument, reads);
  }
}

/// A function may choose its types by the value of a constant argument, as `round` does, or refuse it.
bool binds_as_before(const Expr& call, const StatementContext& context) {
  const ScalarFunction* function = builtin_functions().scalar(call.name);
  if (function == nullptr) {
    return true;
  }
  try {
    const BoundScalar bound = function->bind({call.name, call.arguments, context, call.type});
    const auto type_of = [](const ExprPtr& argument) -> const Type& { return argument->type; };
    return bound.result == call.type && std::ranges::equal(bound.parameters, call.arguments, {}, {}, type_of);
  } catch (const Error&) {
    return false;
  }
}

ExprPtr definition_of(const Expr& expr, const Substitution& substitution) {
  const auto found = expr.is_column() ? substitution.find(expr.column) : substitution.end();
  if (found == substitution.end() || (found->second->is_column() && found->second->column == expr.column)) {
    return nullptr;
  }
  return found->second;
}

/// The terms that every branch has, in the order of the first.
Conditions common_terms(const std::vector<Conditions>& branches) {
  Conditions common = branches.front();
  std::erase_if(common, [](const ExprPtr& term) { return !is_movable(*term); });
  for (size_t i = 1; i < branches.size() && !common.empty(); ++i) {
    const ExprSet terms(branches[i].begin(), branches[i].end());
    std::erase_if(common, [&](const ExprPtr& term) { return !terms.contains(term); });
  }
  return common;
}

ExprPtr factor_or(const ExprPtr& expr) {
  if (!expr->is_call("or")) {
    return nullptr;
  }
  std::vector<Conditions> branches;
  for (const ExprPtr& branch : expr->arguments) {
    branches.push_back(split_and(branch));
  }
  Conditions terms = common_terms(branches);
  if (terms.empty()) {
    return nullptr;
  }
  const ExprSet common(terms.begin(), terms.end());
  std::vector<ExprPtr> rests;
  for (Conditions& branch : branches) {
    std::erase_if(branch, [&](const ExprPtr& term) { return common.contains(term); });
    if (branch.empty()) {
      return make_and(std::move(terms));
    }
    rests.push_back(make_and(std::move(branch)));
  }
  terms.push_back(make_or(std::move(rests)));
  return make_and(std::move(terms));
}

}  // namespace

Substitution definitions_of(std::span<const Projection> projections) {
  Substitution definitions;
  for (const Projection& projection : projections) {
    definitions.emplace(projection.column.id, projection.expr);
  }
  return definitions;
}

ExprPtr substitute(const ExprPtr& expr, const Substitution& substitution) {
  return rewrite(expr, [&](const ExprPtr& part) { return definition_of(*part, substitution); });
}

ExprPtr inline_columns(const ExprPtr& expr, const Substitution& definitions,
                       const StatementContext& context) {
  std::unordered_map<ColumnId, size_t> reads;
  count_reads(*expr, reads);
  size_t repeated_nodes = 0;
  bool brings_constants = false;
  for (const auto& [column, count] : reads) {
    if (const auto found = definitions.find(column); found != definitions.end()) {
      const Expr& definition = *found->second;
      const bool grows_too_deep = definition.kind == ExprKind::call && expr->kind == ExprKind::call &&
                                  definition.extent.height + expr->extent.height > max_inlined_height;
      if (grows_too_deep || !is_movable(definition)) {
        return nullptr;
      }
      repeated_nodes += (count - 1) * (definition.extent.size - 1);
      brings_constants = brings_constants || definition.is_constant();
    }
  }
  if (repeated_nodes > max_repeated_nodes) {
    return nullptr;
  }
  if (!brings_constants) {
    return substitute(expr, definitions);
  }
  bool sound = true;
  const ExprPtr result = rewrite(expr, [&](const ExprPtr& part) -> ExprPtr {
    if (part->kind != ExprKind::call) {
      return definition_of(*part, definitions);
    }
    sound = sound && binds_as_before(*part, context);
    return sound ? simplify_call(part, context) : nullptr;
  });
  return sound ? result : nullptr;
}

Conditions normalize(const Conditions& conditions) {
  Conditions result;
  ExprSet seen;
  for (const ExprPtr& condition : conditions) {
    for (const ExprPtr& term : split_and(condition)) {
      if (is_never_true(*term)) {
        return {make_bool(false)};
      }
      if (!is_true(*term) && (seen.insert(term).second || !is_deterministic(*term))) {
        result.push_back(term);
      }
    }
  }
  return result;
}

Conditions factor_common_terms(const Conditions& conditions) {
  Conditions factored;
  for (const ExprPtr& condition : conditions) {
    factored.push_back(rewrite(condition, factor_or));
  }
  return normalize(factored);
}

ExprPtr make_test(std::string name, std::vector<ExprPtr> arguments) {
  return std::make_shared<const Expr>(Expr{.kind = ExprKind::call,
                                           .type = TypeKind::boolean,
                                           .name = std::move(name),
                                           .arguments = std::move(arguments)});
}

ExprPtr make_choice(ExprPtr condition, ExprPtr then, ExprPtr otherwise, const StatementContext& context) {
  if (is_true(*condition)) {
    return then;
  }
  const Type type = then->type;
  return make_cast(make_call("when", {std::move(condition), std::move(then), std::move(otherwise)}, context),
                   type, context);
}

ExprPtr make_coalesce(ExprPtr first, ExprPtr second, const StatementContext& context) {
  const Type type = first->type;
  return make_cast(make_call("coalesce", {std::move(first), std::move(second)}, context), type, context);
}

}  // namespace hq
