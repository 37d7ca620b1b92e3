#include "actors/tasks/cluster/shuffle_blocks.hpp"

#include <cstring>

#include "actors/tasks/operators/column_places.hpp"
#include "actors/tasks/shuffle/batch_bytes.hpp"
#include "actors/tasks/shuffle/exchange_sink.hpp"
#include "core/hashing.hpp"

namespace hq {
namespace {

/// Spark shuffles small records at a fraction of the speed.
constexpr size_t block_bytes = size_t{1} << 20;
/// With very many keys, blocks get smaller instead.
constexpr size_t most_unsent_bytes = size_t{128} << 20;

/// It follows the rows.
struct BlockLabel {
  uint64_t exchange;
  uint64_t side;
  uint64_t delivery;
};

class BlockSender : public Operator {
 public:
  BlockSender(const ExchangeSide& side, const RunOutput& output, bool by_keys, BlockOrigin origin,
              SendBlock send)
      : output_(output),
        origin_(origin),
        send_(std::move(send)),
        key_places_(by_keys && output.keys > 1 ? places_of(ids_of(side.keys), ids_of(side.columns))
                                               : std::vector<size_t>()),
        full_bytes_(std::min(block_bytes, most_unsent_bytes / output.keys)),
        rows_(output.keys) {
    while (builders_.size() < output.keys) {
      builders_.emplace_back(types_of(side.columns));
    }
  }

  void push(const Batch& batch) override {
    if (key_places_.empty()) {
      const size_t key = origin_.task % output_.keys;
      builders_[key].append(batch);
      send_if_full(key);
    } else {
      push_by_keys(batch);
    }
  }

  void finish() override {
    for (size_t key = 0; key < builders_.size(); ++key) {
      if (builders_[key].rows() > 0) {
        send(key);
      }
    }
  }

 private:
  void push_by_keys(Batch batch) {
    for (Vector& column : batch.columns) {
      column = column.flatten();
    }
    hashes_.resize(batch.rows);
    hash_rows(pick_columns(batch, key_places_).columns, hashes_);
    for (uint32_t row = 0; row < batch.rows; ++row) {
      // Mixed again, since the reader partitions its share by the hash, and its tables use the rest of it.
      rows_[(mix(hashes_[row]) >> 32) * rows_.size() >> 32].push_back(row);
    }
    for (size_t key = 0; key < rows_.size(); ++key) {
      if (!rows_[key].empty()) {
        builders_[key].append(batch, rows_[key]);
        rows_[key].clear();
        send_if_full(key);
      }
    }
  }

  void send_if_full(size_t key) {
    // Rows without columns take no bytes.
    if (std::max(builders_[key].bytes(), builders_[key].rows()) >= full_bytes_) {
      send(key);
    }
  }

  void send(size_t key) {
    // There are fewer than 65,536 keys and ranges.
    const BlockLabel label{output_.exchange, output_.side, origin_.task << 32 | origin_.pipeline << 16 | key};
    std::string block = batch_to_bytes(builders_[key].finish());
    block.append(reinterpret_cast<const char*>(&label), sizeof label);
    send_(output_.first_key + key, block);
  }

  RunOutput output_;
  BlockOrigin origin_;
  SendBlock send_;
  std::vector<size_t> key_places_;
  size_t full_bytes_;
  std::vector<uint64_t> hashes_;
  /// These two are by key.
  std::vector<std::vector<uint32_t>> rows_;
  std::vector<BatchBuilder> builders_;
};

}  // namespace

OperatorPtr make_block_sender(const ExchangeSide& side, const RunOutput& output, bool by_keys,
                              BlockOrigin origin, SendBlock send) {
  return std::make_unique<BlockSender>(side, output, by_keys, origin, std::move(send));
}

void BlockReceiver::receive(std::string block) {
  BlockLabel label{};
  std::memcpy(&label, &block.at(block.size() - sizeof label), sizeof label);
  Exchange& exchange = environment_.exchange(label.exchange);
  const StatementContext& context = *environment_.context;
  if (const Stream stream{label.exchange, label.side, label.delivery}; !sink_ || stream != stream_) {
    finish();
    if (!seen_.insert(stream).second) {
      throw internal_error("Spark has handed over a task's blocks twice, or not in a row");
    }
    stream_ = stream;
    sink_ = make_exchange_sink(exchange, label.side, label.delivery, context);
  }
  const Batch rows = batch_from_bytes(types_of(exchange.plan().sides.at(label.side).columns),
                                      std::make_shared<const std::string>(std::move(block)));
  for (size_t row = 0; row < rows.rows; row += context.batch_rows) {
    sink_->push(rows.slice(row, std::min(context.batch_rows, rows.rows - row)));
  }
}

void BlockReceiver::finish() {
  if (const OperatorPtr sink = std::move(sink_)) {
    sink->finish();
  }
}

}  // namespace hq
