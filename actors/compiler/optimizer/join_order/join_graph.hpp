#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "actors/compiler/optimizer/cost/estimator.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"

namespace hq {

/// One bit a relation of a JoinGraph.
using RelationSet = uint64_t;

/// Joins and filters that follow each other, taken apart so that they can be put together in any order.
class JoinGraph {
 public:
  /// Whether a node is taken apart, as opposed to being a relation.
  static bool absorbs(const Plan& node);

  /// `prepare` gives the plan to use for each relation.
  JoinGraph(const PlanPtr& root, const PlanChange& prepare, Estimator& estimator);

  size_t size() const { return relations_.size(); }
  /// Whether the order as written has only small inputs and results.
  bool is_small() const { return is_small_; }
  /// The rows that joining these gives, in whatever order.
  double rows(RelationSet set) const;

  enum class Link : uint8_t { impossible, cross_product, condition, key };
  /// What joins two disjoint sets.
  Link link(RelationSet left, RelationSet right) const;
  /// Whether it is the right side of an outer, semi, anti or mark join, and so can only be that again.
  bool is_attachment(RelationSet set) const;

  /// One relation with its own conditions.
  PlanPtr plan_of(size_t relation) const;
  /// Joins the plans of two sets, with all conditions that neither could apply alone.
  PlanPtr join(RelationSet left, PlanPtr left_plan, RelationSet right, PlanPtr right_plan) const;

 private:
  struct Relation {
    PlanPtr plan;
    /// For an attachment, what it multiplies the rows by.
    double rows = 1;
    std::optional<Join> attached_by;
    /// The relations that `attached_by` reads.
    RelationSet needs = 0;
    bool has_key = false;
  };

  struct Condition {
    ExprPtr expr;
    RelationSet reads = 0;
    double selectivity = 1;
    bool is_equality = false;
  };

  struct Member {
    ExprPtr expr;
    RelationSet relation = 0;
    double domain = 1;
  };

  /// Expressions that are all equal, so that any two of them can be a join's key.
  struct EqualSet {
    std::vector<Member> members;
    RelationSet relations = 0;

    /// The one with the smallest domain; null if there is none in `set`.
    const Member* best_in(RelationSet set) const;
  };

  void take_apart(const PlanPtr& node, const PlanChange& prepare, size_t relations_to_come);
  void attach(const PlanPtr& node, const PlanPtr& right);
  void add_relation(Relation relation);
  void add_condition(const ExprPtr& condition);
  void equate(const ExprPtr& a, const ExprPtr& b);
  RelationSet relations_read(const Expr& expr) const;
  /// What the keys between one more relation and those `joined` divide the rows by.
  double key_divisor(size_t relation, RelationSet joined) const;

  Estimator& estimator_;
  std::vector<Relation> relations_;
  /// Their places, from the most rows to the fewest.
  std::vector<size_t> by_size_;
  RelationSet attachments_ = 0;
  std::unordered_map<ColumnId, RelationSet> owners_;
  /// The domains of all relations' columns.
  Estimate columns_;
  std::vector<Condition> conditions_;
  std::vector<EqualSet> equal_sets_;
  bool is_small_ = true;
};

}  // namespace hq
