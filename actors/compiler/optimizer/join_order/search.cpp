#include "actors/compiler/optimizer/join_order/search.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace hq {
namespace {

/// The exhaustive search takes 3^n steps.
constexpr size_t max_exhaustive_parts = 11;
/// What a row costs on the way into a hash table, and when it probes one, against 1 for a row of the result.
/// Probes are cheap because join filters drop most rows without a match in the scan.
constexpr double build_cost = 3;
constexpr double probe_cost = 0.3;
constexpr double no_plan = std::numeric_limits<double>::infinity();

using Link = JoinGraph::Link;

/// Some relations, joined.
struct Part {
  RelationSet set = 0;
  double rows = 0;
  PlanPtr plan;
};

double input_cost(Link link, double left, double right) {
  return build_cost * std::min(left, right) +
         (link == Link::key ? probe_cost * std::max(left, right) : left * right);
}

/// Joins the two parts that add the fewest rows, taking a cross product only if there is nothing else.
void join_best_pair(const JoinGraph& graph, std::vector<Part>& parts) {
  std::pair<bool, double> best_rank{true, no_plan};
  std::pair<size_t, size_t> best;
  for (size_t a = 0; a < parts.size(); ++a) {
    for (size_t b = 0; b < parts.size(); ++b) {
      const bool is_mirror = a >= b && !graph.is_attachment(parts[b].set);
      const Link link = a == b || is_mirror ? Link::impossible : graph.link(parts[a].set, parts[b].set);
      if (link == Link::impossible || (link == Link::cross_product && !best_rank.first)) {
        continue;
      }
      const double cost =
          graph.rows(parts[a].set | parts[b].set) + input_cost(link, parts[a].rows, parts[b].rows);
      if (const std::pair rank{link == Link::cross_product, cost}; rank < best_rank) {
        best_rank = rank;
        best = {a, b};
      }
    }
  }
  Part& left = parts[best.first];
  const Part& right = parts[best.second];
  const RelationSet both = left.set | right.set;
  left = {both, graph.rows(both), graph.join(left.set, left.plan, right.set, right.plan)};
  parts.erase(parts.begin() + static_cast<ptrdiff_t>(best.second));
}

/// Dynamic programming over the subsets of some parts, each named by one bit a part.
class ExhaustiveSearch {
 public:
  ExhaustiveSearch(const JoinGraph& graph, std::span<const Part> parts, Link weakest_link)
      : graph_(graph), parts_(parts), weakest_link_(weakest_link), best_(size_t{1} << parts.size()) {
    for (size_t subset = 1; subset < best_.size(); ++subset) {
      const Part& lowest = parts[std::countr_zero(subset)];
      if (std::has_single_bit(subset)) {
        best_[subset] = {lowest.set, lowest.rows, 0};
      } else {
        best_[subset].set = best_[subset & (subset - 1)].set | lowest.set;
        solve(subset);
      }
    }
  }

  /// Null if the parts cannot all be joined by such links.
  PlanPtr result() const { return best_.back().cost < no_plan ? plan_of(best_.size() - 1) : nullptr; }

 private:
  struct Choice {
    RelationSet set = 0;
    double rows = 0;
    double cost = no_plan;
    /// The subset on the left of the topmost join.
    size_t left = 0;
  };

  void solve(size_t subset) {
    Choice& choice = best_[subset];
    // The highest part is always on the right, so each split comes up once, and in the order as written.
    const size_t others = subset ^ std::bit_floor(subset);
    for (size_t some = others; some != 0; some = (some - 1) & others) {
      if (best_[some].cost + best_[subset ^ some].cost >= choice.cost) {
        continue;
      }
      const size_t left = graph_.is_attachment(best_[some].set) ? subset ^ some : some;
      const Choice& a = best_[left];
      const Choice& b = best_[subset ^ left];
      const Link link = graph_.link(a.set, b.set);
      const double cost = a.cost + b.cost + input_cost(link, a.rows, b.rows);
      if (link >= weakest_link_ && cost < choice.cost) {
        choice.cost = cost;
        choice.left = left;
      }
    }
    if (choice.cost < no_plan) {
      choice.rows = graph_.rows(choice.set);
      choice.cost += choice.rows;
    }
  }

  PlanPtr plan_of(size_t subset) const {
    if (std::has_single_bit(subset)) {
      return parts_[std::countr_zero(subset)].plan;
    }
    const size_t left = best_[subset].left;
    const size_t right = subset ^ left;
    return graph_.join(best_[left].set, plan_of(left), best_[right].set, plan_of(right));
  }

  const JoinGraph& graph_;
  std::span<const Part> parts_;
  Link weakest_link_;
  std::vector<Choice> best_;
};

}  // namespace

PlanPtr cheapest_join_tree(const JoinGraph& graph, Estimator& estimator) {
  std::vector<Part> parts;
  for (size_t relation = 0; relation < graph.size(); ++relation) {
    const PlanPtr plan = graph.plan_of(relation);
    parts.push_back({RelationSet{1} << relation, std::max(1.0, estimator.estimate(plan).rows), plan});
  }
  while (parts.size() > max_exhaustive_parts) {
    join_best_pair(graph, parts);
  }
  // A cross product that looks cheap is ruinous when an estimate is off, so it is the last resort.
  const PlanPtr connected = ExhaustiveSearch(graph, parts, Link::condition).result();
  return connected ? connected : ExhaustiveSearch(graph, parts, Link::cross_product).result();
}

}  // namespace hq
