#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/batch_builder.hpp"

namespace hq {

/// Numbers distinct keys in the order in which they come, and keeps them as columns.
class KeyTable {
 public:
  explicit KeyTable(std::span<const Type> types);

  size_t size() const { return keys_.rows(); }
  size_t bytes() const { return keys_.bytes() + slots_.size() * sizeof(Slot); }

  /// Fills `groups` with the number of each row's key, and adds the keys that are new.
  void find_or_add(const Batch& keys, std::span<uint32_t> groups);
  /// The keys by number, leaving the table empty.
  Batch finish();

 private:
  /// The hash also gives the slot's place, so growing needs no look at the keys.
  struct Slot {
    uint32_t hash = 0;
    /// One more than the key's number; 0 in an empty slot.
    uint32_t key = 0;
  };

  void find_or_add_by_slots(const Batch& keys, size_t combinations, std::span<uint32_t> groups);
  void find_or_add_by_values(const Batch& keys, std::span<uint32_t> groups);
  void make_room(size_t keys);
  size_t claim_slots(size_t pending, std::span<uint32_t> groups);
  size_t keep_mismatches(const Batch& keys, size_t candidates);

  BatchBuilder keys_;
  std::vector<Slot> slots_;

  // The state of one call, kept to save allocations.
  std::vector<uint64_t> hashes_;
  /// By row: the slot to look at next.
  std::vector<uint32_t> places_;
  std::vector<uint32_t> pending_rows_;
  std::vector<uint32_t> candidates_;
  std::vector<uint32_t> new_rows_;
  std::vector<uint8_t> differs_;
};

}  // namespace hq
