#pragma once

#include "actors/tasks/operators/operator.hpp"
#include "actors/tasks/shuffle/exchange.hpp"

namespace hq {

/// A ReduceSink, a HashTableSink or a buffer's writer, as the exchange needs.
OperatorPtr make_exchange_sink(Exchange& exchange, size_t side, size_t task_number,
                               const StatementContext& context);

}  // namespace hq
