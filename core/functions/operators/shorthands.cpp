#include "core/functions/operators/shorthands.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/functions/arguments.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/decimal_constants.hpp"
#include "core/functions/operators/comparison.hpp"
#include "core/functions/operators/conditional.hpp"
#include "core/functions/operators/in_list.hpp"
#include "core/functions/operators/operators.hpp"

namespace hq {
namespace {

using Expansion = ExprPtr (*)(const CallSite&);

std::vector<ExprPtr> arguments_of(const CallSite& site) {
  return {site.arguments.begin(), site.arguments.end()};
}

/// Builds an expression that reads the first argument several times, yet sees one value of a `rand()` in it.
ExprPtr reusing_first(const CallSite& site, const std::function<ExprPtr(const ExprPtr&)>& build) {
  const ExprPtr& value = site.arguments[0];
  // Repeating a value lets the optimizer see through, but nested calls would double it at each level.
  constexpr size_t max_repeated_size = 200;
  if (value->extent.size <= max_repeated_size && is_deterministic(*value)) {
    return build(value);
  }
  const auto it =
      std::make_shared<const Expr>(Expr{.kind = ExprKind::call, .type = value->type, .name = "$it"});
  return make_call("$with", {value, build(it)}, site.context);
}

ExprPtr expand_between(const CallSite& site) {
  require_argument_count(site, 3);
  return reusing_first(site, [&](const ExprPtr& value) {
    return make_call("and",
                     {make_call(">=", {value, site.arguments[1]}, site.context),
                      make_call("<=", {value, site.arguments[2]}, site.context)},
                     site.context);
  });
}

ExprPtr expand_case(const CallSite& site) {
  require_argument_count(site, 3, any_number);
  return reusing_first(site, [&](const ExprPtr& value) {
    std::vector<ExprPtr> branches(site.arguments.begin() + 1, site.arguments.end());
    for (size_t i = 0; i + 1 < branches.size(); i += 2) {
      branches[i] = make_call("=", {value, branches[i]}, site.context);
    }
    return make_call("when", std::move(branches), site.context);
  });
}

ExprPtr expand_if(const CallSite& site) {
  require_argument_count(site, 3);
  require_passable(site, 0, TypeKind::boolean);
  require_common_type(site, 2, site.arguments[1]->type);
  return make_call("when", arguments_of(site), site.context);
}

ExprPtr expand_nvl(const CallSite& site) {
  require_argument_count(site, 2);
  require_common_type(site, 1, site.arguments[0]->type);
  return make_call("coalesce", arguments_of(site), site.context);
}

ExprPtr expand_nullif(const CallSite& site) {
  require_argument_count(site, 2);
  return reusing_first(site, [&](const ExprPtr& value) {
    const ExprPtr equal = make_call("=", {value, site.arguments[1]}, site.context);
    return make_call("when", {equal, make_null(value->type), value}, site.context);
  });
}

template <TypeKind Kind>
ExprPtr expand_cast(const CallSite& site) {
  require_argument_count(site, 1);
  return make_cast(site.arguments[0], Kind == TypeKind::decimal ? Type::decimal(10, 0) : Kind, site.context);
}

ExprPtr add_missing_else(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  if (site.arguments.size() % 2 == 1) {
    return nullptr;
  }
  std::vector<ExprPtr> arguments = arguments_of(site);
  arguments.push_back(make_null(TypeKind::null));
  return make_call("when", std::move(arguments), site.context);
}

std::vector<ExprPtr> arithmetic_operands(const CallSite& site) {
  std::vector<ExprPtr> operands = arguments_of(site);
  std::ranges::transform(operands, operands.begin(), with_own_digits);
  return operands;
}

template <std::vector<ExprPtr> (*Operands)(const CallSite&)>
ExprPtr unify_operands(const CallSite& site) {
  std::vector<ExprPtr> operands = Operands(site);
  return std::ranges::equal(operands, site.arguments)
             ? nullptr
             : make_call(site.name, std::move(operands), site.context);
}

ExprPtr expand_equal(const CallSite& site) {
  const ExprPtr unified = unify_operands<comparable_operands>(site);
  return is_never_equal(*site.arguments[0], *site.arguments[1]) ? make_bool(false) : unified;
}

struct Shorthand {
  /// Without a description, the function has a binding of its own and is registered with that.
  FunctionInfo info;
  Expansion expand;
};

template <TypeKind Kind>
Shorthand cast_shorthand(std::vector<std::string> names) {
  const std::string type = Kind == TypeKind::decimal ? "decimal" : Type(Kind).name();
  std::string usage = names[0] + "(a)";
  return {{std::move(names), std::move(usage), "`CAST(a AS " + type + ")`."}, expand_cast<Kind>};
}

const std::vector<Shorthand>& shorthands() {
  static const std::vector<Shorthand> all = {
      {{{"between"}, "a BETWEEN low AND high", "`a >= low AND a <= high`."}, expand_between},
      {{{"case"},
        "CASE a WHEN b THEN result ... [ELSE other] END",
        "The result of the first value that equals `a`, else `other` or NULL."},
       expand_case},
      {{{"if"}, "if(condition, a, b)", "`a` if the condition is TRUE, else `b`."}, expand_if},
      {{{"nvl"}, "nvl(a, b)", "`a`, or `b` if `a` is NULL."}, expand_nvl},
      {{{"nullif"}, "nullif(a, b)", "NULL if `a` equals `b`, else `a`."}, expand_nullif},
      {{{"when"}}, add_missing_else},
      {{{"+", "-", "*", "/", "%"}}, unify_operands<arithmetic_operands>},
      {{{"="}}, expand_equal},
      {{{"<>", "<", "<=", ">", ">=", "<=>"}}, unify_operands<comparable_operands>},
      {{{"in"}}, unify_operands<in_list_operands>},
      cast_shorthand<TypeKind::boolean>({"boolean", "udftoboolean"}),
      cast_shorthand<TypeKind::tinyint>({"tinyint", "udftobyte"}),
      cast_shorthand<TypeKind::smallint>({"smallint", "udftoshort"}),
      cast_shorthand<TypeKind::integer>({"int", "udftointeger"}),
      cast_shorthand<TypeKind::bigint>({"bigint", "udftolong"}),
      cast_shorthand<TypeKind::float32>({"float", "udftofloat"}),
      cast_shorthand<TypeKind::float64>({"double", "udftodouble"}),
      cast_shorthand<TypeKind::string>({"string", "udftostring"}),
      cast_shorthand<TypeKind::decimal>({"decimal"}),
      cast_shorthand<TypeKind::binary>({"binary"}),
      cast_shorthand<TypeKind::date>({"date"}),
      cast_shorthand<TypeKind::timestamp>({"timestamp"}),
      cast_shorthand<TypeKind::interval_year_month>({"interval_year_month"}),
      cast_shorthand<TypeKind::interval_day_time>({"interval_day_time"}),
  };
  return all;
}

BoundScalar refuse_binding(const CallSite& site) {
  throw internal_error("a plan calls the shorthand " + std::string(site.name));
}

}  // namespace

ExprPtr expand_shorthand(std::string_view function, const CallSite& site) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, Expansion> expansions;
    for (const Shorthand& shorthand : shorthands()) {
      for (const std::string& name : shorthand.info.names) {
        expansions.emplace(name, shorthand.expand);
      }
    }
    return expansions;
  }();
  const auto found = by_name.find(function);
  return found == by_name.end() ? nullptr : found->second(site);
}

void add_shorthands(FunctionRegistry& registry) {
  for (const Shorthand& shorthand : shorthands()) {
    if (!shorthand.info.description.empty()) {
      registry.add(ScalarFunction{shorthand.info, refuse_binding});
    }
  }
}

}  // namespace hq
