#include "actors/compiler/analyzer/strict_mode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "core/ascii.hpp"

namespace hq {
namespace {

constexpr std::string_view order_check = "hive.strict.checks.orderby.no.limit";
constexpr std::string_view partition_check = "hive.strict.checks.no.partition.filter";
constexpr std::string_view product_check = "hive.strict.checks.cartesian.product";

void check_order(const Plan& plan, bool limited) {
  if (const auto* sort = plan.as<Sort>(); sort && sort->total && !limited) {
    throw strict_error("ORDER BY without LIMIT", order_check, "Add a LIMIT");
  }
  for (const PlanPtr& input : plan.inputs) {
    check_order(*input, plan.as<Limit>() != nullptr);
  }
}

std::span<const ExprPtr> conditions_of(const Plan& plan) {
  if (const auto* filter = plan.as<Filter>()) {
    return filter->conditions;
  }
  const auto* join = plan.as<Join>();
  return join ? std::span<const ExprPtr>(join->conditions) : std::span<const ExprPtr>();
}

// Follows partition keys from the scans upwards, until a condition restricts them.
class PartitionFilterCheck {
 public:
  void visit(const Plan& plan) {
    for (const PlanPtr& input : plan.inputs) {
      visit(*input);
    }
    follow_keys(plan);
    for (const ExprPtr& condition : conditions_of(plan)) {
      for (const ColumnId id : columns_of(*condition)) {
        for (const size_t scan : scans_[id]) {
          if (restricts(*condition, scan)) {
            unfiltered_.erase(scan);
          }
        }
      }
    }
  }

  void finish() const {
    if (!unfiltered_.empty()) {
      const Table& table = *unfiltered_.begin()->second;
      throw strict_error(fmt::format("Reading all partitions of {}", table.qualified_name()), partition_check,
                         fmt::format("Add a condition on '{}'", table.partition_keys.front().name), {},
                         ErrorCode::no_partition_predicate);
    }
  }

 private:
  void follow_keys(const Plan& plan) {
    if (const auto* scan = plan.as<TableScan>()) {
      for (const ScanColumn& read : scan->reads) {
        if (read.source == ColumnSource::partition_key) {
          scans_[read.column.id].insert(scan_count_);
          unfiltered_[scan_count_] = scan->table;
        }
      }
      ++scan_count_;
    } else if (const auto* select = plan.as<Select>()) {
      follow(select->projections);
    } else if (const auto* group_by = plan.as<GroupBy>()) {
      follow(group_by->keys);
    } else if (const auto* read = plan.as<SharedRead>()) {
      follow(read->sources, read->columns);
    } else if (const auto* all = plan.as<Union>()) {
      for (const std::vector<ColumnId>& sources : all->sources) {
        follow(sources, all->columns);
      }
    }
  }

  void follow(std::span<const Projection> projections) {
    for (const Projection& projection : projections) {
      const ColumnSet sources = columns_of(*projection.expr);
      if (sources.size() == 1) {
        pass_on(*sources.begin(), projection.column.id);
      }
    }
  }

  void follow(std::span<const ColumnId> sources, std::span<const Column> columns) {
    for (size_t i = 0; i < sources.size(); ++i) {
      pass_on(sources[i], columns[i].id);
    }
  }

  void pass_on(ColumnId from, ColumnId to) {
    std::set<size_t> scans = scans_[from];
    scans_[to].merge(scans);
  }

  bool restricts(const Expr& condition, size_t scan) {
    const auto term_restricts = [&](const ExprPtr& term) { return restricts(*term, scan); };
    if (condition.is_call("and")) {
      return std::any_of(condition.arguments.begin(), condition.arguments.end(), term_restricts);
    }
    if (condition.is_call("or")) {
      return std::all_of(condition.arguments.begin(), condition.arguments.end(), term_restricts);
    }
    const ColumnSet columns = columns_of(condition);
    // An equality with another table's key passes that table's restriction on.
    const bool equality = condition.is_call("=");
    return !columns.empty() && std::all_of(columns.begin(), columns.end(), [&](ColumnId id) {
      return equality ? !scans_[id].empty() : scans_[id].contains(scan);
    });
  }

  size_t scan_count_ = 0;
  std::map<size_t, TablePtr> unfiltered_;
  /// For each column, the scans whose partition keys it comes from.
  std::unordered_map<ColumnId, std::set<size_t>> scans_;
};

// Adjacent joins and filters: their tables can be joined in any order, so conditions must connect them all.
struct JoinedTables {
  std::vector<const Plan*> tables;
  std::vector<const Plan*> subqueries;
  std::vector<ExprPtr> conditions;

  void gather(const Plan& plan) {
    const auto* join = plan.as<Join>();
    if (!join && !plan.as<Filter>()) {
      tables.push_back(&plan);
      return;
    }
    const std::span<const ExprPtr> own = conditions_of(plan);
    conditions.insert(conditions.end(), own.begin(), own.end());
    for (const PlanPtr& input : plan.inputs) {
      const bool subquery =
          join && (join->kind == JoinKind::mark || join->kind == JoinKind::single) && input == plan.inputs[1];
      if (subquery) {
        subqueries.push_back(input.get());
      } else {
        gather(*input);
      }
    }
  }

  bool connected() const {
    std::unordered_map<ColumnId, size_t> table_of;
    for (size_t i = 0; i < tables.size(); ++i) {
      for (const Column& column : tables[i]->columns) {
        table_of[column.id] = i;
      }
    }
    std::vector<size_t> group(tables.size());
    std::iota(group.begin(), group.end(), 0);
    for (const ExprPtr& condition : conditions) {
      std::set<size_t> linked;
      for (const ColumnId id : columns_of(*condition)) {
        if (table_of.contains(id)) {
          linked.insert(group[table_of[id]]);
        }
      }
      for (size_t& member : group) {
        member = linked.contains(member) ? *linked.begin() : member;
      }
    }
    return std::all_of(group.begin(), group.end(), [](size_t member) { return member == 0; });
  }
};

void check_products(const Plan& plan) {
  JoinedTables joined;
  joined.gather(plan);
  if (!joined.connected()) {
    throw strict_error("A Cartesian product", product_check, "Add a join condition");
  }
  for (const Plan* subquery : joined.subqueries) {
    check_products(*subquery);
  }
  for (const Plan* table : joined.tables) {
    for (const PlanPtr& input : table->inputs) {
      check_products(*input);
    }
  }
}

}  // namespace

bool is_strict(const Settings& settings, std::string_view check) {
  const std::string mode = settings.text("hive.mapred.mode");
  return mode.empty() ? settings.boolean(check) : equals_ignoring_case(mode, "strict");
}

Error strict_error(std::string_view what, std::string_view check, std::string_view advice, Position position,
                   ErrorCode code) {
  return semantic_error(code,
                        fmt::format("{} is refused in strict mode. {}, or set hive.mapred.mode=nonstrict or "
                                    "leave it unset with {}=false",
                                    what, advice, check),
                        position);
}

void check_strict_mode(const StatementPlan& plan, const Settings& settings) {
  std::vector<PlanPtr> roots;
  for (const SharedPlan& shared : plan.shared) {
    roots.push_back(shared.plan);
  }
  roots.insert(roots.end(), plan.sinks.begin(), plan.sinks.end());
  if (plan.result) {
    roots.push_back(plan.result);
  }
  PartitionFilterCheck partitions;
  for (const PlanPtr& root : roots) {
    if (is_strict(settings, order_check)) {
      check_order(*root, false);
    }
    if (is_strict(settings, product_check)) {
      check_products(*root);
    }
    if (is_strict(settings, partition_check)) {
      partitions.visit(*root);
    }
  }
  partitions.finish();
}

}  // namespace hq
