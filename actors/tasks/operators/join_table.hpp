#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "actors/messages/physical_plan.hpp"
#include "core/integer_range.hpp"
#include "core/join_filter.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// The build side of a join: its rows as columns, and chains of the rows that may have equal keys.
/// Once built, any number of tasks probe it at once.
class JoinTable {
 public:
  /// Chains name a row by its number plus 1, and end with 0.
  struct Link {
    uint32_t next;
    uint32_t hash;
  };

  /// A probe row, and the part of its chain that is left.
  struct Chain {
    uint32_t row;
    uint32_t link;
    /// Links with another hash are not for this row.
    uint32_t hash;
  };

  /// Pieces of work that may run side by side.
  using Step = std::vector<std::function<void()>>;

  /// `blocks` are flat, and take `bytes`. `plan` and `context` outlive the table.
  JoinTable(const ExchangePlan& plan, std::vector<Batch> blocks, size_t bytes,
            const StatementContext& context);

  /// What builds the table, with up to `parts` tasks at once.
  std::vector<Step> build_steps(size_t parts, bool with_filters);
  /// Does all that in the calling thread. Chains are then in the order of the rows.
  void build(bool with_filters);

  const ExchangePlan& plan() const { return plan_; }
  size_t rows() const { return rows_; }
  /// Flat. If the join keeps probe rows without a match, a row of NULLs follows the others.
  const Batch& columns() const { return columns_; }
  const Batch& keys() const { return keys_; }
  /// For a key among the plan's `filter_keys`, unless there are too many rows for a filter to pay.
  std::shared_ptr<const JoinFilter> filter(size_t key) const { return filters_[key]; }

  /// Whether all rows of a chain have the probe's key.
  bool is_exact() const { return range_.has_value(); }
  bool has_long_chains() const { return long_chains_; }
  bool has_null_key() const { return null_key_; }
  const Link* links() const { return links_.get(); }
  /// Finds the chains of the rows that may have a match, in order, and counts them. `keys` are flat.
  size_t find_chains(const Batch& keys, Chain* chains) const;

  /// For joins that give build rows after the last probe.
  void mark_matched(uint32_t row) const { matched_[row].store(true, std::memory_order_relaxed); }
  bool is_matched(uint32_t row) const { return matched_[row].load(std::memory_order_relaxed); }

 private:
  void allocate_index();
  void insert(size_t begin, size_t end, bool shared);
  void insert_exact(size_t begin, size_t count, const uint8_t* skipped, bool shared);
  void insert_hashed(size_t begin, size_t count, const uint8_t* skipped, bool shared);
  size_t find_exact(const Batch& keys, Chain* chains) const;
  size_t find_hashed(const Batch& keys, Chain* chains) const;

  const ExchangePlan& plan_;
  const StatementContext& context_;
  std::vector<Batch> blocks_;
  size_t rows_ = 0;
  std::vector<size_t> key_places_;
  Batch columns_;
  Batch keys_;
  std::vector<std::shared_ptr<const JoinFilter>> filters_;

  /// Set if one integer key is dense enough to index `exact_heads_`. Without keys, all rows are in place 0.
  std::optional<IntegerRange> range_;
  std::vector<uint32_t> exact_heads_;
  /// A chain's first link in the low half. The high half has two bits for each hash in the chain, which turn
  /// most probes without a match away.
  std::vector<uint64_t> hashed_heads_;
  std::unique_ptr<Link[]> links_;
  std::atomic<bool> long_chains_ = false;
  std::atomic<bool> null_key_ = false;
  std::unique_ptr<std::atomic<bool>[]> matched_;
  Reservation memory_;
};

}  // namespace hq
