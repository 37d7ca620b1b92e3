#include "actors/tasks/operators/key_table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/error.hpp"
#include "core/hashing.hpp"

namespace hq {
namespace {

/// Slots are placed by 32 bits of the hash, and at most half of them are used.
constexpr size_t most_keys = size_t{1} << 31;
/// A table with fewer slots stays in the cache, where a prefetch only costs.
constexpr size_t cached_slots = size_t{1} << 15;
/// With fewer, going by slots saves less than it costs.
constexpr size_t rows_per_combination = 4;

}  // namespace

KeyTable::KeyTable(std::span<const Type> types) : keys_(types) {}

void KeyTable::find_or_add(const Batch& keys, std::span<uint32_t> groups) {
  size_t combinations = 1;
  for (const Vector& column : keys.columns) {
    const size_t slots = column.is_constant() ? 1 : column.is_flat() ? keys.rows : column.slot_count();
    combinations = std::min(combinations * slots, keys.rows);
  }
  if (combinations * rows_per_combination <= keys.rows) {
    find_or_add_by_slots(keys, combinations, groups);
  } else {
    find_or_add_by_values(keys, groups);
  }
}

/// For keys from small dictionaries: looks up only the first row of each combination of slots.
void KeyTable::find_or_add_by_slots(const Batch& keys, size_t combinations, std::span<uint32_t> groups) {
  uint32_t* __restrict codes = groups.data();
  std::ranges::fill(groups, 0);
  for (const Vector& column : keys.columns) {
    if (!column.is_constant()) {
      const uint32_t* slots = column.indices().data();
      const auto slot_count = static_cast<uint32_t>(column.slot_count());
      for (size_t row = 0; row < keys.rows; ++row) {
        codes[row] = codes[row] * slot_count + slots[row];
      }
    }
  }
  constexpr uint32_t unseen = UINT32_MAX;
  std::vector<uint32_t> place_of_code(combinations, unseen);
  std::vector<uint32_t> first_rows;
  for (uint32_t row = 0; row < keys.rows; ++row) {
    if (place_of_code[codes[row]] == unseen) {
      place_of_code[codes[row]] = static_cast<uint32_t>(first_rows.size());
      first_rows.push_back(row);
    }
  }
  std::vector<uint32_t> found(first_rows.size());
  find_or_add_by_values(keys.select(Selection::of(first_rows)), found);
  for (size_t row = 0; row < keys.rows; ++row) {
    codes[row] = found[place_of_code[codes[row]]];
  }
}

void KeyTable::find_or_add_by_values(const Batch& keys, std::span<uint32_t> groups) {
  Batch flat{.rows = keys.rows};
  for (const Vector& column : keys.columns) {
    flat.columns.push_back(column.flatten());
  }
  make_room(size() + keys.rows);
  hashes_.resize(keys.rows);
  places_.resize(keys.rows);
  pending_rows_.resize(keys.rows);
  candidates_.resize(keys.rows);
  hash_rows(flat.columns, hashes_);
  for (uint32_t row = 0; row < keys.rows; ++row) {
    pending_rows_[row] = row;
    places_[row] = static_cast<uint32_t>(hashes_[row]);
  }
  // Each round compares whole columns. Only rows whose hash met that of another key need a second one.
  for (size_t pending = keys.rows; pending > 0;) {
    const size_t candidates = claim_slots(pending, groups);
    if (!new_rows_.empty()) {
      keys_.append(flat, new_rows_);
    }
    pending = keep_mismatches(flat, candidates);
  }
}

Batch KeyTable::finish() {
  slots_ = std::vector<Slot>();
  return keys_.finish();
}

void KeyTable::make_room(size_t keys) {
  if (2 * keys <= slots_.size()) {
    return;
  }
  if (keys > most_keys) {
    throw execution_error("One task cannot hold more than 2 billion groups");
  }
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * keys)));
  const size_t mask = slots_.size() - 1;
  for (const Slot slot : old) {
    if (slot.key != 0) {
      size_t place = slot.hash & mask;
      while (slots_[place].key != 0) {
        place = (place + 1) & mask;
      }
      slots_[place] = slot;
    }
  }
}

/// Leads each pending row to an empty slot, which it takes, or to one with its hash. The latter rows stay
/// pending, and are counted.
size_t KeyTable::claim_slots(size_t pending, std::span<uint32_t> groups) {
  constexpr size_t look_ahead = 16;
  const auto mask = static_cast<uint32_t>(slots_.size() - 1);
  const size_t prefetch_until =
      slots_.size() > cached_slots && pending > look_ahead ? pending - look_ahead : 0;
  Slot* slots = slots_.data();
  auto keys = static_cast<uint32_t>(size());
  size_t candidates = 0;
  new_rows_.clear();
  for (size_t i = 0; i < pending; ++i) {
    if (i < prefetch_until) {
      __builtin_prefetch(slots + (places_[pending_rows_[i + look_ahead]] & mask));
    }
    const uint32_t row = pending_rows_[i];
    const auto hash = static_cast<uint32_t>(hashes_[row]);
    uint32_t place = places_[row] & mask;
    while (slots[place].key != 0 && slots[place].hash != hash) {
      place = (place + 1) & mask;
    }
    if (slots[place].key == 0) {
      groups[row] = keys;
      slots[place] = {hash, ++keys};
      new_rows_.push_back(row);
    } else {
      groups[row] = slots[place].key - 1;
      places_[row] = place + 1;
      candidates_[candidates] = groups[row];
      pending_rows_[candidates++] = row;
    }
  }
  return candidates;
}

size_t KeyTable::keep_mismatches(const Batch& keys, size_t candidates) {
  differs_.assign(candidates, 0);
  const Batch known = keys_.view();
  for (size_t column = 0; column < keys.columns.size(); ++column) {
    mark_differences(keys.columns[column], pending_rows_.data(), known.columns[column], candidates_.data(),
                     differs_);
  }
  if (candidates == 0 || std::memchr(differs_.data(), 1, candidates) == nullptr) {
    return 0;
  }
  size_t pending = 0;
  for (size_t i = 0; i < candidates; ++i) {
    pending_rows_[pending] = pending_rows_[i];
    pending += differs_[i];
  }
  return pending;
}

}  // namespace hq
