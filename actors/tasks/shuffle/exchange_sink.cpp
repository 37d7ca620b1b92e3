#include "actors/tasks/shuffle/exchange_sink.hpp"

namespace hq {
namespace {

class ExchangeSinkOperator : public Operator {
 public:
  ExchangeSinkOperator(Exchange& exchange, size_t side, size_t task_number, const StatementContext& context)
      : exchange_(exchange),
        side_(side),
        task_number_(task_number),
        context_(context),
        writer_(exchange.plan().sides[side], context),
        // Ranges are only known once all rows are there.
        will_partition_(exchange.is_shuffle() && !exchange.plan().sides[side].keys.empty() &&
                        exchange.plan().range_order.empty()) {}

  void push(const Batch& batch) override {
    rows_ += batch.rows;
    if (will_partition_ && rows_ > Exchange::small_batches * context_.batch_rows) {
      writer_.start_partitioning(Partitioner(usual_partition_count(context_)));
      will_partition_ = false;
    }
    writer_.append(batch);
  }

  void finish() override { exchange_.deliver(side_, task_number_, writer_.finish()); }
  Footprint footprint() const override {
    return {writer_.blocks().held_bytes(), writer_.blocks().spilled_bytes()};
  }

 private:
  Exchange& exchange_;
  size_t side_;
  size_t task_number_;
  const StatementContext& context_;
  BlockWriter writer_;
  bool will_partition_;
  size_t rows_ = 0;
};

}  // namespace

OperatorPtr make_exchange_sink(Exchange& exchange, size_t side, size_t task_number,
                               const StatementContext& context) {
  return std::make_unique<ExchangeSinkOperator>(exchange, side, task_number, context);
}

}  // namespace hq
