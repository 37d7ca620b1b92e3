#include "actors/compiler/optimizer/cost/sampled_columns.hpp"

#include "actors/compiler/optimizer/plans/properties.hpp"
#include "core/overloaded.hpp"

namespace hq {
namespace {

/// Follows the columns that conditions and group keys read down to the scans.
class ColumnTrace {
 public:
  SampledColumns found;

  void trace(const Plan& plan, bool rows_matter) {
    if (rows_matter || plan.as<Join>()) {
      note_sources(plan);
    }
    for (const PlanPtr& input : plan.inputs) {
      trace(*input, rows_matter || plan.as<Join>());
    }
  }

 private:
  void note(std::span<const ExprPtr> exprs) {
    for (const ExprPtr& expr : exprs) {
      collect_columns(*expr, telling_);
    }
  }

  void note_renamed(std::span<const Column> columns, std::span<const ColumnId> sources) {
    for (size_t i = 0; i < columns.size(); ++i) {
      if (telling_.contains(columns[i].id)) {
        telling_.insert(sources[i]);
      }
    }
  }

  void note_scan(const TableScan& scan) {
    note(scan.filters);
    for (const auto& [column, source, index] : scan.reads) {
      if (source == ColumnSource::stored && telling_.contains(column.id)) {
        found[scan.table->qualified_name()].insert(index);
      }
    }
  }

  void note_sources(const Plan& plan) {
    std::visit(Overloaded{
                   [&](const TableScan& scan) { note_scan(scan); },
                   [&](const SharedRead& read) { note_renamed(read.columns, read.sources); },
                   [&](const Filter& filter) { note(filter.conditions); },
                   [&](const Join& join) { note(join.conditions); },
                   [&](const Expand&) { note(expressions_of(plan)); },
                   [&](const GroupBy& group) {
                     for (const Projection& key : group.keys) {
                       collect_columns(*key.expr, telling_);
                     }
                   },
                   [&](const Select& select) {
                     for (const auto& [column, expr] : select.projections) {
                       if (telling_.contains(column.id)) {
                         collect_columns(*expr, telling_);
                       }
                     }
                   },
                   [&](const Union& all) {
                     for (const std::vector<ColumnId>& sources : all.sources) {
                       note_renamed(all.columns, sources);
                     }
                   },
                   [](const auto&) {},
               },
               plan.op);
  }

  ColumnSet telling_;
};

}  // namespace

SampledColumns columns_to_sample(const StatementPlan& statement) {
  ColumnTrace columns;
  for (const PlanPtr& root : roots_of(statement)) {
    columns.trace(*root, statement.explain != ExplainMode::none);
  }
  for (size_t i = statement.shared.size(); i-- > 0;) {
    columns.trace(*statement.shared[i].plan, true);
  }
  return std::move(columns.found);
}

}  // namespace hq
