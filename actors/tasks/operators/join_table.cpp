#include "actors/tasks/operators/join_table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "actors/tasks/operators/column_places.hpp"
#include "core/batch_builder.hpp"
#include "core/hashing.hpp"

namespace hq {
namespace {

/// An array this sparse takes about the memory of the hashed index, and needs no hash or comparison.
constexpr uint64_t exact_places_per_row = 8;
constexpr uint64_t always_exact_places = uint64_t{1} << 17;
/// A larger filter misses the cache as often as the table does.
constexpr size_t most_filtered_rows = size_t{4} << 20;
constexpr size_t insert_chunk_rows = 2048;
constexpr size_t insert_look_ahead = 16;
constexpr uint64_t link_mask = UINT32_MAX;

/// The top bits are the same for all rows of a shuffle's partition, and the low ones choose the head.
uint64_t tag_of(uint64_t hash) {
  return uint64_t{1} << (32 + (hash >> 32 & 31)) | uint64_t{1} << (32 + (hash >> 37 & 31));
}

uint32_t link_hash_of(uint64_t hash) {
  return static_cast<uint32_t>(hash >> 20);
}

/// Replaces `head` by what `change` makes of it, and returns what it was.
template <class Head, class Change>
Head change_head(Head& head, bool shared, Change change) {
  if (!shared) {
    return std::exchange(head, change(head));
  }
  const std::atomic_ref<Head> atomic(head);
  Head old = atomic.load(std::memory_order_relaxed);
  while (!atomic.compare_exchange_weak(old, change(old), std::memory_order_relaxed)) {
  }
  return old;
}

}  // namespace

JoinTable::JoinTable(const ExchangePlan& plan, std::vector<Batch> blocks, size_t bytes,
                     const StatementContext& context)
    : plan_(plan), context_(context), blocks_(std::move(blocks)), memory_(context.memory) {
  const ExchangeSide& side = plan.sides[build_side];
  for (const Batch& block : blocks_) {
    rows_ += block.rows;
  }
  if (rows_ >= UINT32_MAX - 1) {
    throw execution_error("A join's hash table cannot hold more than 4 billion rows");
  }
  memory_.resize(bytes);
  key_places_ = places_of(ids_of(side.keys), ids_of(side.columns));
  columns_ = {std::vector<Vector>(side.columns.size()), rows_};
  filters_.resize(side.keys.size());
}

std::vector<JoinTable::Step> JoinTable::build_steps(size_t parts, bool with_filters) {
  Step gathering;
  const std::vector<Column>& columns = plan_.sides[build_side].columns;
  for (size_t column = 0; column < columns.size(); ++column) {
    gathering.emplace_back([this, column, &type = columns[column].type] {
      columns_.columns[column] = concatenate(type, blocks_, column, plan_.join->keeps_unmatched(probe_side));
      for (Batch& block : blocks_) {
        block.columns[column] = {};
      }
    });
  }
  Step preparing{[this] { allocate_index(); }};
  if (with_filters && rows_ <= most_filtered_rows) {
    for (const size_t key : plan_.filter_keys) {
      preparing.emplace_back([this, key] {
        filters_[key] = std::make_shared<JoinFilter>(columns_.columns[key_places_[key]].slice(0, rows_));
      });
    }
  }
  Step inserting;
  for (size_t part = 0; part < parts; ++part) {
    inserting.emplace_back(
        [this, part, parts] { insert(rows_ * part / parts, rows_ * (part + 1) / parts, parts > 1); });
  }
  return {gathering, preparing, inserting};
}

void JoinTable::build(bool with_filters) {
  for (const Step& step : build_steps(1, with_filters)) {
    for (const auto& piece : step) {
      piece();
    }
  }
}

void JoinTable::allocate_index() {
  keys_ = pick_columns(columns_, key_places_).slice(0, rows_);
  if (keys_.columns.empty()) {
    range_ = IntegerRange{0, 1};
  } else if (keys_.columns.size() == 1 && !plan_.join->null_safe[0]) {
    range_ = dense_range(keys_.columns[0], std::max(always_exact_places, exact_places_per_row * rows_));
  }
  // One more place stands for all keys outside the range.
  const size_t heads = range_ ? range_->size + 1 : std::bit_ceil(rows_ + rows_ / 4 + 1);
  memory_.resize(memory_.bytes() + rows_ * sizeof(Link) +
                 heads * (range_ ? sizeof(uint32_t) : sizeof(uint64_t)));
  if (range_) {
    exact_heads_.resize(heads);
  } else {
    hashed_heads_.resize(heads);
  }
  links_ = std::make_unique_for_overwrite<Link[]>(rows_);
  if (plan_.join->has_build_output()) {
    matched_ = std::make_unique<std::atomic<bool>[]>(rows_);
  }
}

/// Goes backwards, because each row is put in front of its chain.
void JoinTable::insert(size_t begin, size_t end, bool shared) {
  std::vector<uint8_t> skipped;
  while (end > begin) {
    context_.throw_if_cancelled();
    const size_t count = std::min(insert_chunk_rows, end - begin);
    end -= count;
    skipped.assign(count, 0);
    for (size_t key = 0; key < keys_.columns.size(); ++key) {
      const uint8_t* nulls = keys_.columns[key].nulls();
      if (nulls != nullptr && !plan_.join->null_safe[key]) {
        std::transform(skipped.begin(), skipped.end(), nulls + end, skipped.begin(), std::bit_or());
      }
    }
    if (std::memchr(skipped.data(), 1, count) != nullptr) {
      null_key_ = true;
    }
    if (range_) {
      insert_exact(end, count, skipped.data(), shared);
    } else {
      insert_hashed(end, count, skipped.data(), shared);
    }
  }
}

void JoinTable::insert_exact(size_t begin, size_t count, const uint8_t* skipped, bool shared) {
  const int64_t* values = keys_.columns.empty() ? nullptr : keys_.columns[0].values<int64_t>() + begin;
  const IntegerRange range = *range_;
  uint32_t followers = 0;
  for (size_t i = count; i-- > 0;) {
    if (values != nullptr && i >= insert_look_ahead) {
      __builtin_prefetch(&exact_heads_[range.place(values[i - insert_look_ahead])], 1);
    }
    if (skipped[i] == 0) {
      const auto link = static_cast<uint32_t>(begin + i + 1);
      uint32_t& head = exact_heads_[values == nullptr ? 0 : range.place(values[i])];
      const uint32_t next = change_head(head, shared, [link](uint32_t) { return link; });
      links_[begin + i] = {next, 0};
      followers |= next;
    }
  }
  if (followers != 0) {
    long_chains_ = true;
  }
}

void JoinTable::insert_hashed(size_t begin, size_t count, const uint8_t* skipped, bool shared) {
  std::vector<uint64_t> hashes(count);
  hash_rows(keys_.slice(begin, count).columns, hashes);
  const size_t mask = hashed_heads_.size() - 1;
  for (size_t i = count; i-- > 0;) {
    if (i >= insert_look_ahead) {
      __builtin_prefetch(&hashed_heads_[hashes[i - insert_look_ahead] & mask], 1);
    }
    if (skipped[i] == 0) {
      const uint64_t entry = tag_of(hashes[i]) | (begin + i + 1);
      const uint64_t old = change_head(hashed_heads_[hashes[i] & mask], shared,
                                       [entry](uint64_t head) { return (head & ~link_mask) | entry; });
      links_[begin + i] = {static_cast<uint32_t>(old), link_hash_of(hashes[i])};
    }
  }
  long_chains_ = true;
}

size_t JoinTable::find_chains(const Batch& keys, Chain* chains) const {
  return range_ ? find_exact(keys, chains) : find_hashed(keys, chains);
}

size_t JoinTable::find_exact(const Batch& keys, Chain* chains) const {
  const uint32_t* heads = exact_heads_.data();
  const auto rows = static_cast<uint32_t>(keys.rows);
  if (keys.columns.empty()) {
    for (uint32_t row = 0; row < rows; ++row) {
      chains[row] = {row, heads[0], 0};
    }
    return heads[0] == 0 ? 0 : rows;
  }
  const Vector key = keys.columns[0].widen();
  const int64_t* values = key.values<int64_t>();
  const uint8_t* nulls = key.nulls();
  const IntegerRange range = *range_;
  // Apart from the counting, the loads do not wait for each other.
  for (uint32_t row = 0; row < rows; ++row) {
    chains[row].link = heads[range.place(values[row])];
  }
  size_t count = 0;
  for (uint32_t row = 0; row < rows; ++row) {
    const uint32_t link = chains[row].link;
    chains[count] = {row, link, 0};
    count += (link != 0) & (nulls == nullptr || nulls[row] == 0);
  }
  return count;
}

size_t JoinTable::find_hashed(const Batch& keys, Chain* chains) const {
  const auto rows = static_cast<uint32_t>(keys.rows);
  const auto words = std::make_unique_for_overwrite<uint64_t[]>(2 * size_t{rows});
  uint64_t* hashes = words.get();
  uint64_t* heads = hashes + rows;
  hash_rows(keys.columns, {hashes, rows});
  const size_t mask = hashed_heads_.size() - 1;
  for (uint32_t row = 0; row < rows; ++row) {
    heads[row] = hashed_heads_[hashes[row] & mask];
  }
  size_t count = 0;
  for (uint32_t row = 0; row < rows; ++row) {
    const uint64_t tag = tag_of(hashes[row]);
    chains[count] = {row, static_cast<uint32_t>(heads[row]), link_hash_of(hashes[row])};
    count += (heads[row] & tag) == tag;
  }
  return count;
}

}  // namespace hq
