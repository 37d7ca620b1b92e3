#include <algorithm>
#include <optional>
#include <utility>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

/// Lists shared plans as their readers are met, each after those that it reads.
class Arrangement {
 public:
  explicit Arrangement(StatementPlan& statement)
      : old_(std::exchange(statement.shared, {})), new_(statement.shared), places_(old_.size()) {}

  PlanPtr renumber(const PlanPtr& tree) {
    return rewrite_plan(tree, [&](const PlanPtr& node) -> PlanPtr {
      const auto* read = node->as<SharedRead>();
      if (read == nullptr || place_of(read->index) == read->index) {
        return nullptr;
      }
      return make_plan(SharedRead{place_of(read->index), read->columns, read->sources});
    });
  }

 private:
  size_t place_of(size_t index) {
    if (!places_[index]) {
      const SharedPlan& shared = old_[index];
      PlanPtr plan = with_output(renumber(shared.plan), shared.plan->columns);
      places_[index] = new_.size();
      new_.push_back({std::move(plan), shared.streamed});
    }
    return *places_[index];
  }

  std::vector<SharedPlan> old_;
  std::vector<SharedPlan>& new_;
  std::vector<std::optional<size_t>> places_;
};

void stream_only_if_read(const Plan& tree, size_t times, std::vector<SharedPlan>& shared) {
  std::vector<size_t> reads(shared.size());
  count_shared_reads(tree, reads);
  for (size_t i = 0; i < shared.size(); ++i) {
    shared[i].streamed = shared[i].streamed && reads[i] == times;
  }
}

}  // namespace

void arrange_shared_plans(Optimization& optimization) {
  StatementPlan& statement = optimization.statement();
  if (statement.shared.empty()) {
    return;
  }
  Arrangement arrangement(statement);
  optimization.rewrite_trees([&](const PlanPtr& root) { return arrangement.renumber(root); });
  if (std::ranges::none_of(statement.shared, &SharedPlan::streamed)) {
    return;
  }
  for (const PlanPtr& root : roots_of(statement)) {
    stream_only_if_read(*root, 1, statement.shared);
  }
  for (const SharedPlan& shared : statement.shared) {
    stream_only_if_read(*shared.plan, 0, statement.shared);
  }
}

}  // namespace hq
