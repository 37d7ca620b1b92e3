#include "actors/tasks/source.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <thread>
#include <utility>

#include "actors/tasks/operators/join_probe.hpp"
#include "actors/tasks/scan/table_reader.hpp"
#include "actors/tasks/shuffle/exchange.hpp"
#include "core/passing_failure.hpp"

namespace hq {
namespace {

/// Short, since the task keeps its slot meanwhile.
constexpr std::chrono::milliseconds pause_before_retry{20};

void push_rows(const Batch& batch, Operator& out) {
  if (batch.rows > 0) {
    out.push(batch);
  }
}

/// Hands out blocks a batch at a time, and lets go of each when it is through.
class BlockCursor {
 public:
  BlockCursor() = default;
  BlockCursor(std::vector<RowBlock> blocks, size_t batch_rows)
      : blocks_(std::move(blocks)), batch_rows_(batch_rows) {}

  bool pump(Operator& out) {
    if (row_ == rows_.rows) {
      if (next_block_ == blocks_.size()) {
        return false;
      }
      rows_ = std::exchange(blocks_[next_block_++], {}).load();
      row_ = 0;
    }
    const size_t count = std::min(batch_rows_, rows_.rows - row_);
    push_rows(count == rows_.rows ? rows_ : rows_.slice(row_, count), out);
    row_ += count;
    return true;
  }

 private:
  std::vector<RowBlock> blocks_;
  size_t batch_rows_ = 0;
  size_t next_block_ = 0;
  Batch rows_;
  size_t row_ = 0;
};

/// A source whose readers are a `Reader(source, out)`.
template <class Derived>
class SourceWithReader : public Source {
 public:
  std::unique_ptr<SplitReader> make_reader(Operator& out) const override {
    return std::make_unique<typename Derived::Reader>(static_cast<const Derived&>(*this), out);
  }
};

class ScanSource : public SourceWithReader<ScanSource> {
 public:
  ScanSource(const PhysicalNode& node, const TaskEnvironment& environment)
      : scan_(node.as<PhysicalScan>()->scan),
        context_(*environment.context),
        output_(ids_of(node.columns)),
        splits_(environment.splits != nullptr ? *environment.splits
                                              : plan_splits(scan_, context_, environment.files.get())) {
    for (const JoinFilterUse& use : node.as<PhysicalScan>()->join_filters) {
      const JoinTable* table = environment.exchange(use.table).table();
      if (auto filter = table == nullptr ? nullptr : table->filter(use.key)) {
        filters_.push_back({use.column.id, std::move(filter)});
      }
    }
  }

  size_t split_count() const override { return splits_.size(); }
  uint64_t bytes() const override {
    uint64_t bytes = 0;
    for (const Split& split : splits_) {
      bytes += split.bytes;
    }
    return bytes;
  }

  class Reader : public SplitReader {
   public:
    Reader(const ScanSource& source, Operator& out) : source_(source), out_(out) {}

    void open(size_t split) override {
      rows_ = nullptr;
      split_ = split;
      batches_read_ = 0;
    }

    bool pump() override {
      const std::optional<Batch> batch = next_batch();
      if (batch) {
        push_rows(*batch, out_);
      }
      return batch.has_value();
    }

   private:
    /// After a passing failure the split is read again, and the batches that were pushed already are left
    /// out.
    std::optional<Batch> next_batch() {
      for (int64_t attempt = 1;; ++attempt) {
        try {
          if (!rows_) {
            open_again();
          }
          std::optional<Batch> batch = rows_->next();
          ++batches_read_;
          return batch;
        } catch (const Error& error) {
          if (!is_passing(error) || attempt >= source_.context_.settings.integer("hq.task.attempts")) {
            throw;
          }
          rows_ = nullptr;
          table_.reset();
          source_.context_.throw_if_cancelled();
          std::this_thread::sleep_for(pause_before_retry);
        }
      }
    }

    void open_again() {
      if (!table_) {
        table_.emplace(source_.scan_, source_.output_, source_.filters_, source_.context_);
      }
      rows_ = table_->open(source_.splits_[split_]);
      for (size_t batch = 0; batch < batches_read_; ++batch) {
        rows_->next();
      }
    }

    const ScanSource& source_;
    Operator& out_;
    std::optional<TableReader> table_;
    size_t split_ = 0;
    size_t batches_read_ = 0;
    std::unique_ptr<BatchStream> rows_;
  };

 private:
  const TableScan& scan_;
  const StatementContext& context_;
  std::vector<ColumnId> output_;
  std::vector<Split> splits_;
  std::vector<ScanJoinFilter> filters_;
};

/// Rows in memory: the plan's own, a shuffle's or a buffer's.
class BlockSource : public SourceWithReader<BlockSource> {
 public:
  BlockSource(const Values& values, const StatementContext& context)
      : values_(values.rows), batch_rows_(context.batch_rows) {}
  BlockSource(Exchange& exchange, const StatementContext& context)
      : exchange_(&exchange), batch_rows_(context.batch_rows) {
    exchange.seal();
  }

  size_t split_count() const override { return exchange_ == nullptr ? 1 : exchange_->split_count(); }
  uint64_t bytes() const override { return exchange_ == nullptr ? 0 : exchange_->bytes(); }
  bool is_ordered() const override { return exchange_ != nullptr && !exchange_->plan().range_order.empty(); }

  class Reader : public SplitReader {
   public:
    Reader(const BlockSource& source, Operator& out) : source_(source), out_(out) {}

    void open(size_t split) override {
      Exchange* exchange = source_.exchange_;
      cursor_ = {exchange == nullptr ? std::vector{RowBlock(source_.values_)} : exchange->take(0, split),
                 source_.batch_rows_};
    }
    bool pump() override { return cursor_.pump(out_); }

   private:
    const BlockSource& source_;
    Operator& out_;
    BlockCursor cursor_;
  };

 private:
  Batch values_;
  Exchange* exchange_ = nullptr;
  size_t batch_rows_;
};

/// Builds a table of each partition's build side, and probes it with the other.
class ShuffleJoinSource : public SourceWithReader<ShuffleJoinSource> {
 public:
  ShuffleJoinSource(Exchange& exchange, const StatementContext& context)
      : exchange_(exchange), context_(context) {
    exchange.seal();
  }

  size_t split_count() const override { return exchange_.split_count(); }
  uint64_t bytes() const override { return exchange_.bytes(); }

  class Reader : public SplitReader {
   public:
    Reader(const ShuffleJoinSource& source, Operator& out)
        : exchange_(source.exchange_), context_(source.context_), out_(out) {}

    void open(size_t split) override {
      probe_ = nullptr;
      build_output_.reset();
      table_.reset();
      std::vector<RowBlock> blocks = exchange_.take(build_side, split);
      const uint64_t bytes = bytes_in(blocks);
      table_.emplace(exchange_.plan(), take_rows(std::move(blocks)), bytes, context_);
      table_->build(false);
      probe_ = make_join_probe(*table_, out_, context_);
      probe_rows_ = {exchange_.take(probe_side, split), context_.batch_rows};
      build_row_ = table_->rows();
      if (exchange_.plan().join->has_build_output()) {
        build_output_.emplace(*table_, context_);
        build_row_ = 0;
      }
    }

    bool pump() override {
      if (probe_rows_.pump(*probe_)) {
        return true;
      }
      const size_t count = std::min(context_.batch_rows, table_->rows() - build_row_);
      if (count > 0) {
        push_rows(build_output_->among(std::exchange(build_row_, build_row_ + count), count), out_);
      }
      return count > 0;
    }

   private:
    Exchange& exchange_;
    const StatementContext& context_;
    Operator& out_;
    std::optional<JoinTable> table_;
    OperatorPtr probe_;
    BlockCursor probe_rows_;
    std::optional<BuildOutput> build_output_;
    size_t build_row_ = 0;
  };

 private:
  Exchange& exchange_;
  const StatementContext& context_;
};

/// The build rows of a map join, one batch a split.
class BuildOutputSource : public SourceWithReader<BuildOutputSource> {
 public:
  BuildOutputSource(const Exchange& exchange, const StatementContext& context)
      : exchange_(exchange), table_(*exchange.table()), context_(context) {}

  size_t split_count() const override {
    return (table_.rows() + context_.batch_rows - 1) / context_.batch_rows;
  }
  uint64_t bytes() const override { return exchange_.bytes(); }

  class Reader : public SplitReader {
   public:
    Reader(const BuildOutputSource& source, Operator& out)
        : source_(source), out_(out), output_(source.table_, source.context_) {}

    void open(size_t split) override { begin_ = split * source_.context_.batch_rows; }
    bool pump() override {
      const size_t count = std::min(source_.context_.batch_rows, source_.table_.rows() - begin_);
      push_rows(output_.among(begin_, count), out_);
      return false;
    }

   private:
    const BuildOutputSource& source_;
    Operator& out_;
    BuildOutput output_;
    size_t begin_ = 0;
  };

 private:
  const Exchange& exchange_;
  const JoinTable& table_;
  const StatementContext& context_;
};

}  // namespace

std::unique_ptr<Source> make_source(const PhysicalNode& node, const TaskEnvironment& environment) {
  const StatementContext& context = *environment.context;
  if (node.as<PhysicalScan>()) {
    return std::make_unique<ScanSource>(node, environment);
  }
  if (const auto* values = node.as<Values>()) {
    return std::make_unique<BlockSource>(*values, context);
  }
  if (const auto* read = node.as<ExchangeRead>()) {
    return std::make_unique<BlockSource>(environment.exchange(read->exchange), context);
  }
  const auto* join = node.as<ShuffleJoin>();
  Exchange& exchange = environment.exchange(join ? join->exchange : std::get<MapJoin>(node.op).exchange);
  if (exchange.is_shuffle()) {
    return std::make_unique<ShuffleJoinSource>(exchange, context);
  }
  return std::make_unique<BuildOutputSource>(exchange, context);
}

bool gives_late_rows(const PhysicalNode& node, const TaskEnvironment& environment) {
  const auto* join = node.as<MapJoin>();
  if (join == nullptr) {
    return false;
  }
  const Exchange& exchange = environment.exchange(join->exchange);
  return exchange.is_shuffle() || exchange.plan().join->has_build_output();
}

}  // namespace hq
