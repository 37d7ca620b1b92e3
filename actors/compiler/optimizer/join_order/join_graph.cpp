#include "actors/compiler/optimizer/join_order/join_graph.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "actors/compiler/optimizer/cost/join_estimate.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

constexpr size_t max_relations = 64;

RelationSet set_of(size_t relation) {
  return RelationSet{1} << relation;
}

bool is_within(RelationSet part, RelationSet whole) {
  return (part & ~whole) == 0;
}

/// Whether what reads `reads` can be computed from two sets together, and from neither alone.
bool spans(RelationSet reads, RelationSet left, RelationSet right) {
  return is_within(reads, left | right) && (reads & left) != 0 && (reads & right) != 0;
}

}  // namespace

bool JoinGraph::absorbs(const Plan& node) {
  if (const auto* filter = node.as<Filter>()) {
    return all_movable(filter->conditions) && absorbs(*node.inputs.front());
  }
  const auto* join = node.as<Join>();
  return join != nullptr && is_driven_by_left(join->kind) && join->kind != JoinKind::single &&
         all_movable(expressions_of(node));
}

JoinGraph::JoinGraph(const PlanPtr& root, const PlanChange& prepare, Estimator& estimator)
    : estimator_(estimator) {
  take_apart(root, prepare, 0);
  by_size_.resize(size());
  std::iota(by_size_.begin(), by_size_.end(), 0);
  std::ranges::stable_sort(by_size_, std::greater(), [&](size_t place) { return relations_[place].rows; });
}

void JoinGraph::take_apart(const PlanPtr& node, const PlanChange& prepare, size_t relations_to_come) {
  is_small_ = is_small_ && estimator_.is_small(node);
  if (!absorbs(*node) || size() + relations_to_come + 2 > max_relations) {
    const PlanPtr plan = prepare(node);
    add_relation({plan, std::max(1.0, estimator_.estimate(plan).rows)});
    return;
  }
  const auto* join = node->as<Join>();
  take_apart(node->inputs[0], prepare, relations_to_come + node->inputs.size() - 1);
  if (join != nullptr && join->kind != JoinKind::inner) {
    attach(node, prepare(node->inputs[1]));
    return;
  }
  if (join != nullptr) {
    take_apart(node->inputs[1], prepare, relations_to_come);
  }
  for (const ExprPtr& condition : expressions_of(*node)) {
    add_condition(condition);
  }
}

void JoinGraph::attach(const PlanPtr& node, const PlanPtr& right) {
  const Join& join = *node->as<Join>();
  const Estimate& left = estimator_.estimate(node->inputs[0]);
  const double rows = estimate_join(join, left, estimator_.estimate(right)).rows;
  const RelationSet own = set_of(size());
  const bool has_key = !join_keys_of(*node).empty() || (join.membership && join.conditions.empty());
  const RelationSet needs = relations_read(*make_and(expressions_of(*node)));
  add_relation({right, left.rows > 0 ? rows / left.rows : 1, join, needs, has_key});
  attachments_ |= own;
  is_small_ = is_small_ && estimator_.is_small(right);
  if (join.mark) {
    owners_[join.mark->id] = own;
  }
}

void JoinGraph::add_relation(Relation relation) {
  const Estimate& estimate = estimator_.estimate(relation.plan);
  for (const Column& column : relation.plan->columns) {
    owners_[column.id] = set_of(size());
    columns_.domains[column.id] = estimate.domains.at(column.id);
  }
  columns_.rows = std::max(columns_.rows, estimate.rows);
  relations_.push_back(std::move(relation));
}

RelationSet JoinGraph::relations_read(const Expr& expr) const {
  RelationSet read = 0;
  for (const ColumnId column : columns_of(expr)) {
    if (const auto found = owners_.find(column); found != owners_.end()) {
      read |= found->second;
    }
  }
  return read;
}

void JoinGraph::add_condition(const ExprPtr& condition) {
  const RelationSet reads = relations_read(*condition);
  bool is_equality = false;
  if (condition->is_call("=") || condition->is_call("<=>")) {
    const ExprPtr& a = condition->arguments[0];
    const ExprPtr& b = condition->arguments[1];
    const RelationSet a_reads = relations_read(*a);
    const RelationSet b_reads = relations_read(*b);
    is_equality = a_reads != 0 && b_reads != 0 && (a_reads & b_reads) == 0;
    if (is_equality && condition->is_call("=") && std::popcount(reads) == 2 && (reads & attachments_) == 0 &&
        a->type == b->type && a->type.is_primitive()) {
      equate(a, b);
      return;
    }
  }
  // The first relation is never an attachment, so it can take a condition that reads nothing.
  conditions_.push_back(
      {condition, reads == 0 ? set_of(0) : reads, columns_.selectivity(*condition), is_equality});
}

void JoinGraph::equate(const ExprPtr& a, const ExprPtr& b) {
  EqualSet merged;
  for (const ExprPtr& expr : {a, b}) {
    const auto is_it = [&](const Member& member) { return same_expr(*member.expr, *expr); };
    const auto has_it = [&](const EqualSet& set) { return std::ranges::any_of(set.members, is_it); };
    if (const auto found = std::ranges::find_if(equal_sets_, has_it); found != equal_sets_.end()) {
      merged.members.insert(merged.members.end(), found->members.begin(), found->members.end());
      equal_sets_.erase(found);
    } else if (!has_it(merged)) {
      merged.members.push_back({expr, relations_read(*expr), columns_.domain_of(*expr)});
    }
  }
  for (const Member& member : merged.members) {
    merged.relations |= member.relation;
  }
  equal_sets_.push_back(std::move(merged));
}

const JoinGraph::Member* JoinGraph::EqualSet::best_in(RelationSet set) const {
  const Member* best = nullptr;
  for (const Member& member : members) {
    if ((member.relation & set) != 0 && (best == nullptr || member.domain < best->domain)) {
      best = &member;
    }
  }
  return best;
}

double JoinGraph::key_divisor(size_t relation, RelationSet joined) const {
  const RelationSet own = set_of(relation);
  RelationSet met = 0;
  RelationSet met_twice = 0;
  for (const EqualSet& set : equal_sets_) {
    if ((set.relations & own) != 0) {
      met_twice |= met & set.relations & joined;
      met |= set.relations & joined;
    }
  }
  // The parts of a compound key with one partner are seldom independent: there are no more combinations than
  // rows.
  const auto partner =
      std::ranges::find_if(by_size_, [&](size_t other) { return (met_twice & set_of(other)) != 0; });
  double independent = 1;
  double compound = 1;
  double max_compound = partner == by_size_.end() ? 1 : relations_[*partner].rows;
  for (const EqualSet& set : equal_sets_) {
    if (!spans(set.relations & (own | joined), own, joined)) {
      continue;
    }
    const double domain = std::max(set.best_in(own)->domain, set.best_in(joined)->domain);
    if (partner != by_size_.end() && (set.relations & set_of(*partner)) != 0) {
      compound *= domain;
      max_compound = std::max(max_compound, domain);
    } else {
      independent *= domain;
    }
  }
  return independent * std::min(compound, max_compound);
}

double JoinGraph::rows(RelationSet set) const {
  double rows = 1;
  RelationSet joined = 0;
  for (const size_t relation : by_size_) {
    if ((set & set_of(relation)) != 0) {
      rows *= relations_[relation].rows / key_divisor(relation, joined);
      joined |= set_of(relation);
    }
  }
  for (const Condition& condition : conditions_) {
    rows *= is_within(condition.reads, set) ? condition.selectivity : 1;
  }
  // Also turns the NaN of an overflow into a number.
  return rows < 1e100 ? std::max(1.0, rows) : 1e100;
}

bool JoinGraph::is_attachment(RelationSet set) const {
  return std::has_single_bit(set) && (set & attachments_) != 0;
}

JoinGraph::Link JoinGraph::link(RelationSet left, RelationSet right) const {
  if (is_attachment(left)) {
    return Link::impossible;
  }
  if (is_attachment(right)) {
    const Relation& relation = relations_[std::countr_zero(right)];
    if (!is_within(relation.needs, left)) {
      return Link::impossible;
    }
    return relation.has_key ? Link::key : Link::condition;
  }
  for (const EqualSet& set : equal_sets_) {
    if ((set.relations & left) != 0 && (set.relations & right) != 0) {
      return Link::key;
    }
  }
  Link link = Link::cross_product;
  for (const Condition& condition : conditions_) {
    if (spans(condition.reads, left, right)) {
      link = std::max(link, condition.is_equality ? Link::key : Link::condition);
    }
  }
  return link;
}

PlanPtr JoinGraph::plan_of(size_t relation) const {
  const RelationSet own = set_of(relation);
  if (is_attachment(own)) {
    return relations_[relation].plan;
  }
  Conditions conditions;
  for (const Condition& condition : conditions_) {
    if (condition.reads == own) {
      conditions.push_back(condition.expr);
    }
  }
  for (const EqualSet& set : equal_sets_) {
    const Member* best = set.best_in(own);
    for (const Member& member : set.members) {
      if (member.relation == own && &member != best) {
        conditions.push_back(make_test("=", {best->expr, member.expr}));
      }
    }
  }
  return filtered(relations_[relation].plan, std::move(conditions));
}

PlanPtr JoinGraph::join(RelationSet left, PlanPtr left_plan, RelationSet right, PlanPtr right_plan) const {
  Conditions conditions;
  for (const EqualSet& set : equal_sets_) {
    if ((set.relations & left) != 0 && (set.relations & right) != 0) {
      conditions.push_back(make_test("=", {set.best_in(left)->expr, set.best_in(right)->expr}));
    }
  }
  const bool attaches = is_attachment(right);
  for (const Condition& condition : conditions_) {
    if (spans(condition.reads, left, right) || (attaches && condition.reads == right)) {
      conditions.push_back(condition.expr);
    }
  }
  std::vector<PlanPtr> inputs = {std::move(left_plan), std::move(right_plan)};
  if (!attaches) {
    return make_plan(Join{JoinKind::inner, std::move(conditions)}, std::move(inputs));
  }
  const Join& attached_by = *relations_[std::countr_zero(right)].attached_by;
  return filtered(make_plan(attached_by, std::move(inputs)), std::move(conditions));
}

}  // namespace hq
