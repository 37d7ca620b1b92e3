#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "actors/messages/statement_plan.hpp"
#include "core/statement_context.hpp"

namespace hq {

class Catalog;
class Estimator;

/// What the passes over one statement share. The statement, the context and the catalog outlive it.
class Optimization {
 public:
  Optimization(StatementPlan& statement, const StatementContext& context, Catalog& catalog);
  ~Optimization();

  StatementPlan& statement() { return statement_; }
  const StatementContext& context() const { return context_; }
  Catalog& catalog() { return catalog_; }

  /// A column whose id is not in use.
  Column new_column(std::string name, Type type);

  /// Replaces each shared plan, then each root, keeping its output columns. It does not visit the shared
  /// plans that `change` adds.
  void rewrite_trees(const std::function<PlanPtr(const PlanPtr&)>& change);

  /// Made on first use, for the columns that scans read at that time.
  Estimator& estimator();

 private:
  StatementPlan& statement_;
  const StatementContext& context_;
  Catalog& catalog_;
  std::unique_ptr<Estimator> estimator_;
};

}  // namespace hq
