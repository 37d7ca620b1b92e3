#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace hq {

/// The memory that operators which hold rows may take together. Thread-safe.
class MemoryBudget {
 public:
  explicit MemoryBudget(size_t limit) : limit_(limit) {}

  size_t limit() const { return limit_; }
  size_t used() const { return used_; }

 private:
  friend class Reservation;

  size_t limit_;
  std::atomic<size_t> used_ = 0;
};

/// One holder's share of a budget, given back on destruction.
class Reservation {
 public:
  explicit Reservation(std::shared_ptr<MemoryBudget> budget) : budget_(std::move(budget)) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { budget_->used_ -= bytes_; }

  size_t bytes() const { return bytes_; }
  /// Throws an execution error when the budget does not reach.
  void resize(size_t bytes);

 private:
  std::shared_ptr<MemoryBudget> budget_;
  size_t bytes_ = 0;
};

}  // namespace hq
