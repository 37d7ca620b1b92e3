#include "actors/compiler/optimizer/cost/estimator.hpp"

#include <algorithm>

#include "actors/compiler/optimizer/cost/join_estimate.hpp"
#include "core/overloaded.hpp"

namespace hq {
namespace {

/// How many rows a table function is taken to make of one.
constexpr double generated_rows = 4;

Estimate projected(const Estimate& input, std::span<const Projection> projections) {
  Estimate output{input.rows};
  for (const auto& [column, expr] : projections) {
    output.domains[column.id] = input.domain_of(*expr);
  }
  return output;
}

Estimate grouped(const Estimate& input, const GroupBy& group) {
  Estimate output = projected(input, group.keys);
  double combinations = 1;
  for (const auto& [column, domain] : output.domains) {
    combinations = std::min(combinations * domain, input.rows);
  }
  output.rows = combinations;
  return output;
}

Estimate expanded(const Estimate& input, const Expand& expand) {
  Estimate output{input.rows * static_cast<double>(expand.variants.size())};
  for (size_t i = 0; i < expand.columns.size(); ++i) {
    ExprSet forms;
    for (const std::vector<ExprPtr>& variant : expand.variants) {
      if (forms.insert(variant[i]).second) {
        output.domains[expand.columns[i].id] += input.domain_of(*variant[i]);
      }
    }
  }
  return output;
}

/// Adds the rows of `input`, whose columns `sources` become `columns`.
void add_rows(Estimate& output, std::span<const Column> columns, const Estimate& input,
              std::span<const ColumnId> sources) {
  output.rows += input.rows;
  for (size_t i = 0; i < columns.size(); ++i) {
    double& domain = output.domains[columns[i].id];
    const Expr source{.kind = ExprKind::column, .type = columns[i].type, .column = sources[i]};
    const double more = input.domain_of(source);
    // A constant tells the branches apart. Other columns mostly draw from the same values.
    domain = more == 1 ? domain + 1 : std::max(domain, more);
  }
}

}  // namespace

Estimator::Estimator(const StatementPlan& statement, const StatementContext& context)
    : statement_(statement),
      max_small_rows_(static_cast<double>(context.settings.integer("hq.optimizer.small.rows"))),
      sampled_columns_(columns_to_sample(statement)) {
  quiet_context_.settings = context.settings;
  quiet_context_.start_time = context.start_time;
}

const Estimate& Estimator::estimate(const PlanPtr& plan) {
  if (const auto found = estimates_.find(plan); found != estimates_.end()) {
    return found->second;
  }
  Estimate computed = compute(*plan);
  // Keeps the products of many cross joins finite.
  computed.rows = std::min(computed.rows, 1e18);
  for (const Column& column : plan->columns) {
    computed.domains.try_emplace(column.id, computed.rows);
  }
  return estimates_.emplace(plan, std::move(computed)).first->second;
}

bool Estimator::is_small(const PlanPtr& plan) {
  return estimate(plan).rows <= max_small_rows_;
}

TableProfile& Estimator::profile_of(const TableScan& scan) {
  const std::string name = scan.table->qualified_name();
  return profiles_.try_emplace({name, scan.partitions}, scan, sampled_columns_[name], quiet_context_)
      .first->second;
}

Estimate Estimator::compute(const Plan& plan) {
  const auto input = [&](size_t index = 0) -> const Estimate& { return estimate(plan.inputs[index]); };
  const auto with_rows = [&](double rows) { return Estimate{rows, input().domains}; };
  return std::visit(Overloaded{
                        [&](const TableScan& scan) { return profile_of(scan).estimate(scan); },
                        [&](const Values& values) { return Estimate{static_cast<double>(values.rows.rows)}; },
                        [&](const SharedRead& read) {
                          Estimate output{0};
                          add_rows(output, read.columns, estimate(statement_.shared[read.index].plan),
                                   read.sources);
                          return output;
                        },
                        [&](const Union& all) {
                          Estimate output{0};
                          for (size_t i = 0; i < all.sources.size(); ++i) {
                            add_rows(output, all.columns, input(i), all.sources[i]);
                          }
                          return output;
                        },
                        [&](const Filter& filter) {
                          Estimate output = input();
                          for (const ExprPtr& condition : filter.conditions) {
                            output.filter(*condition);
                          }
                          return output;
                        },
                        [&](const Select& select) { return projected(input(), select.projections); },
                        [&](const GroupBy& group) { return grouped(input(), group); },
                        [&](const Expand& expand) { return expanded(input(), expand); },
                        [&](const Join& join) { return estimate_join(join, input(0), input(1)); },
                        [&](const LateralView&) { return with_rows(input().rows * generated_rows); },
                        [&](const Limit& limit) {
                          return with_rows(std::min(input().rows, static_cast<double>(limit.count)));
                        },
                        [&](const auto&) { return input(); },
                    },
                    plan.op);
}

}  // namespace hq
