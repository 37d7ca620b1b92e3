#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>

namespace hq {

/// The memory that operators which hold rows may take together: an engine's, or one statement's part of that
/// pool. Thread-safe.
class MemoryBudget {
 public:
  explicit MemoryBudget(size_t limit, std::shared_ptr<MemoryBudget> pool = nullptr)
      : limit_(limit), share_(limit), pool_(std::move(pool)) {}

  /// A reservation beyond this, or beyond the pool's, fails.
  size_t limit() const { return limit_; }
  size_t used() const { return used_; }
  /// What to plan with: the scheduler lowers it while other statements need memory.
  size_t share() const { return share_; }
  void set_share(size_t bytes) { share_ = std::min(bytes, limit_); }
  /// Null for a pool itself.
  const MemoryBudget* pool() const { return pool_.get(); }
  /// Whether a reservation has failed for what others held of the pool, since the last call.
  bool take_crowded_out() { return crowded_out_.exchange(false); }

 private:
  friend class Reservation;

  size_t limit_;
  std::atomic<size_t> share_;
  std::atomic<size_t> used_ = 0;
  std::atomic<bool> crowded_out_ = false;
  std::shared_ptr<MemoryBudget> pool_;
};

/// One holder's share of a budget, given back on destruction.
class Reservation {
 public:
  explicit Reservation(std::shared_ptr<MemoryBudget> budget) : budget_(std::move(budget)) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation();

  size_t bytes() const { return bytes_; }
  /// Throws an execution error when the budget does not reach.
  void resize(size_t bytes);

 private:
  std::shared_ptr<MemoryBudget> budget_;
  size_t bytes_ = 0;
};

}  // namespace hq
