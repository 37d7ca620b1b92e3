#pragma once

#include <memory>
#include <utility>

#include "core/batch.hpp"
#include "core/time_zone.hpp"
#include "hq/engine.hpp"
#include "parser/parameter_value.hpp"

namespace hq {

struct RowBatch::Data {
  Batch batch;
  TimeZone zone;
};

struct Parameter::Data : ParameterValue {};

/// The way behind the handles of the public headers, for the library itself.
struct Internals {
  static Engine engine(std::shared_ptr<EngineRuntime> runtime) { return Engine(std::move(runtime)); }
  static Session session(std::shared_ptr<SessionLink> link) { return Session(std::move(link)); }
  static SessionLink& link(const Session& session) { return *session.link_; }

  static StatementMonitor monitor(std::shared_ptr<StatementChannel> channel) {
    return StatementMonitor(std::move(channel));
  }
  static Statement statement(std::shared_ptr<StatementChannel> channel, std::shared_ptr<void> owner) {
    return {monitor(std::move(channel)), std::move(owner)};
  }

  static RowBatch rows(Batch batch, TimeZone zone) {
    RowBatch rows;
    rows.data_ = std::make_shared<const RowBatch::Data>(RowBatch::Data{std::move(batch), std::move(zone)});
    return rows;
  }
  /// `rows` must have come from a statement.
  static const Batch& batch(const RowBatch& rows) { return rows.data_->batch; }
  static Cell cell(const Vector& column, size_t row, const TimeZone& zone) { return {&column, row, &zone}; }

  static const ParameterValue& value(const Parameter& parameter) { return *parameter.data_; }
};

}  // namespace hq
