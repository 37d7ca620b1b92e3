#include "actors/compiler/optimizer/optimizer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "actors/compiler/optimizer/passes.hpp"
#include "core/ascii.hpp"
#include "core/error.hpp"
#include "core/spelling.hpp"

namespace hq {
namespace {

struct Pass {
  /// What `hq.optimizer.disabled` calls it.
  std::string_view rule;
  void (*run)(Optimization&);
  /// What must be done even if the rule is switched off.
  void (*otherwise)(Optimization&) = nullptr;
};

/// The name of passes that cannot be switched off.
constexpr std::string_view always;

template <PlanPtr (*Rewrite)(const PlanPtr&, Optimization&)>
void each_tree(Optimization& optimization) {
  optimization.rewrite_trees([&](const PlanPtr& tree) { return Rewrite(tree, optimization); });
}

constexpr Pass passes[] = {
    {always, arrange_shared_plans},
    {"inline_shared_plans", inline_shared_plans},
    // Early, so that all later passes copy narrow nodes.
    {"prune_columns", prune_columns},
    {"simplify_expressions", each_tree<simplify_expressions>},
    {"factor_ors", each_tree<factor_ors>},
    // Before decorrelation, which may have to compute the outer rows on their own.
    {"push_predicates", each_tree<push_predicates>},
    {always, each_tree<decorrelate>},
    {always, each_tree<split_distinct_aggregates>},
    {always, arrange_shared_plans},
    {"single_to_outer_joins", each_tree<single_to_outer_joins>},
    {"push_predicates", each_tree<push_predicates>},
    {"semi_joins", each_tree<make_semi_joins>},
    {"outer_to_inner_joins", each_tree<outer_to_inner_joins>},
    {"push_predicates", each_tree<push_predicates>},
    {"filter_shared_plans", filter_shared_plans},
    {"prune_columns", prune_columns},
    {"merge_selects", each_tree<merge_selects>},
    {"derive_from_ors", each_tree<derive_from_ors>},
    {"derive_across_joins", each_tree<derive_across_joins>},
    {"propagate_constants", each_tree<propagate_constants>},
    // Scans have no partitions before this, so nothing above can use estimates.
    {"prune_partitions", each_tree<prune_partitions>, each_tree<list_all_partitions>},
    {"empty_results", each_tree<propagate_empty_results>},
    {"drop_sorts", each_tree<drop_sorts>},
    {"share_aggregations", share_aggregations},
    {"order_joins", each_tree<order_joins>},
    {"push_limits", each_tree<push_limits>},
    {always, arrange_shared_plans},
    {"prune_columns", prune_columns},
    {"build_sides", each_tree<choose_build_sides>},
    {always, each_tree<record_row_estimates>},
};

std::vector<std::string> rule_names() {
  std::set<std::string> names;
  for (const Pass& pass : passes) {
    if (pass.rule != always) {
      names.emplace(pass.rule);
    }
  }
  return {names.begin(), names.end()};
}

std::set<std::string, std::less<>> disabled_rules(const Settings& settings) {
  const std::string setting = to_lower(settings.text("hq.optimizer.disabled"));
  const std::vector<std::string> known = rule_names();
  std::set<std::string, std::less<>> disabled;
  for (const std::string_view piece : split(setting, ',')) {
    const std::string_view name = trim(piece);
    if (name == "all") {
      disabled.insert(known.begin(), known.end());
    } else if (std::ranges::find(known, name) != known.end()) {
      disabled.emplace(name);
    } else if (!name.empty()) {
      throw semantic_error(
          fmt::format("hq.optimizer.disabled names the unknown rule '{}'.{} The rules are {}", name,
                      did_you_mean(name, known), join(known, ", ")));
    }
  }
  return disabled;
}

}  // namespace

StatementPlan optimize(StatementPlan statement, const StatementContext& context, Catalog& catalog) {
  if (!statement.result && statement.sinks.empty()) {
    return statement;
  }
  const auto disabled = disabled_rules(context.settings);
  Optimization optimization(statement, context, catalog);
  for (const Pass& pass : passes) {
    context.throw_if_cancelled();
    if (!disabled.contains(pass.rule)) {
      pass.run(optimization);
    } else if (pass.otherwise != nullptr) {
      pass.otherwise(optimization);
    }
  }
  return statement;
}

}  // namespace hq
