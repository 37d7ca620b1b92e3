#include "actors/tasks/operators/split_sort.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "actors/tasks/operators/column_places.hpp"
#include "core/batch_builder.hpp"
#include "core/sort_key.hpp"

namespace hq {
namespace {

class SortOperator : public PassingOperator {
 public:
  SortOperator(const SplitSort& sort, std::span<const Type> types, const OperatorSite& site)
      : PassingOperator(site.next),
        limit_(sort.limit.value_or(UINT64_MAX)),
        across_splits_(sort.across_splits),
        context_(site.context),
        rows_(types),
        memory_(site.context.memory) {
    std::vector<ColumnId> keys;
    for (const SortKey& key : sort.keys) {
      keys.push_back(key.expr->column);
      orders_.push_back({key.ascending, key.nulls_first});
    }
    key_places_ = places_of(keys, site.input);
  }

  void push(const Batch& batch) override {
    if (cutoff_) {
      rows_.append(batch, rows_before_cutoff(batch));
    } else {
      rows_.append(batch);
    }
    if (limit_ > 0 && rows_.rows() / 2 > std::max<uint64_t>(limit_, context_.batch_rows)) {
      keep_best();
    }
    memory_.resize(rows_.bytes());
  }

  void end_split() override {
    if (!across_splits_) {
      flush();
    }
    PassingOperator::end_split();
  }

  void finish() override { flush(); }
  Footprint footprint() const override { return {memory_.bytes()}; }
  bool wants_more() const override { return limit_ > 0 && PassingOperator::wants_more(); }

 private:
  EncodedKeys encode(const Batch& batch) const {
    return {pick_columns(batch, key_places_).columns, orders_, batch.rows};
  }

  std::vector<uint32_t> rows_before_cutoff(const Batch& batch) const {
    const EncodedKeys keys = encode(batch);
    std::vector<uint32_t> rows;
    for (uint32_t row = 0; row < batch.rows; ++row) {
      if (keys[row] < *cutoff_) {
        rows.push_back(row);
      }
    }
    return rows;
  }

  void keep_best() {
    const Batch held = rows_.finish();
    const EncodedKeys keys = encode(held);
    const Selection best = keys.sorted_rows(limit_);
    rows_.append(held, {best.data(), best.size()});
    cutoff_ = keys[best[best.size() - 1]];
  }

  void flush() {
    Batch held = rows_.finish();
    const Selection order = encode(held).sorted_rows(limit_);
    // One column stays in the cache while it is gathered, where all of them would not.
    for (Vector& column : held.columns) {
      column = column.select(order).flatten();
    }
    held.rows = order.size();
    for (size_t begin = 0; begin < order.size() && wants_more(); begin += context_.batch_rows) {
      context_.throw_if_cancelled();
      emit(held.slice(begin, std::min(context_.batch_rows, order.size() - begin)));
    }
    cutoff_.reset();
    memory_.resize(0);
  }

  uint64_t limit_;
  bool across_splits_;
  const StatementContext& context_;
  std::vector<size_t> key_places_;
  std::vector<SortOrder> orders_;
  BatchBuilder rows_;
  /// The key of the last row within the limit, once that many have come.
  std::optional<std::string> cutoff_;
  Reservation memory_;
};

}  // namespace

OperatorPtr make_split_sort(const SplitSort& sort, std::span<const Type> types, const OperatorSite& site) {
  return std::make_unique<SortOperator>(sort, types, site);
}

}  // namespace hq
