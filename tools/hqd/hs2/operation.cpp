#include "tools/hqd/hs2/operation.hpp"

#include <chrono>

#include "tools/hqd/hs2/call_refusal.hpp"
#include "tools/net/hs2_codes.hpp"

namespace hq::server {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds look_up_interval{200};
// A JDBC client cannot send its cancel while it waits for a status.
constexpr milliseconds longest_status_wait{500};
constexpr size_t largest_page_bytes = size_t{64} << 20;

std::vector<Field> compiled_fields(const Statement& statement, const Patience& patience) {
  while (!statement.wait_for_shape(look_up_interval)) {
    patience();
  }
  return statement.shape().fields;
}

wire::OperationState wire_state_of(const StatementInfo& info, bool is_ready) {
  if (info.state == StatementState::cancelled) {
    return wire::OperationState::cancelled;
  }
  if (info.error) {
    return info.error->kind() == ErrorKind::timed_out ? wire::OperationState::timed_out
                                                      : wire::OperationState::error;
  }
  if (is_ready) {
    return wire::OperationState::finished;
  }
  return info.state == StatementState::queued ? wire::OperationState::pending : wire::OperationState::running;
}

wire::FetchResponse page_of(ResultRows& rows, size_t most, bool has_all_rows) {
  wire::FetchResponse response;
  response.rows = rows.take(most);
  response.__isset.rows = true;
  response.__set_has_more(!has_all_rows || rows.waiting_rows() > 0);
  return response;
}

void turn_to(ResultRows& rows, int32_t orientation) {
  if (orientation != wire::fetch_next && orientation != wire::fetch_first) {
    throw CallRefusal("Only FETCH_NEXT and FETCH_FIRST are supported");
  }
  if (orientation == wire::fetch_first && !rows.rewind()) {
    throw CallRefusal("The result is too large to go back to its first row: run the query again");
  }
}

}  // namespace

Operation::Operation(Statement statement, const Patience& patience)
    : statement_(std::move(statement)), rows_(compiled_fields(*statement_, patience)) {}

std::string Operation::query_id() const {
  return statement_ ? statement_->info().id : "";
}

bool Operation::is_running() const {
  return statement_ && statement_->state() < StatementState::fetching;
}

void Operation::await(const Patience& patience) const {
  while (!statement_->wait(look_up_interval)) {
    patience();
  }
  if (const std::optional<Error> error = statement_->info().error) {
    throw Error(*error);
  }
}

wire::OperationStatusResponse Operation::status() const {
  wire::OperationStatusResponse response;
  response.__set_has_result_set(has_result_set());
  if (!statement_) {
    response.__set_state(static_cast<int32_t>(wire::OperationState::finished));
    return response;
  }
  // Once rows have been read, the operation stays finished, though the next ones may not be there yet.
  const bool is_ready = has_been_ready_ || statement_->wait(longest_status_wait);
  has_been_ready_ = has_been_ready_ || is_ready;
  const StatementInfo info = statement_->info();
  response.__set_state(static_cast<int32_t>(wire_state_of(info, is_ready)));
  const auto started = std::chrono::duration_cast<milliseconds>(info.submitted.time_since_epoch());
  response.__set_started(started.count());
  response.__set_completed(is_ready ? (started + std::chrono::ceil<milliseconds>(info.elapsed)).count() : 0);
  // Hive's way to say that it does not know.
  response.__set_modified_rows(-1);
  if (info.error) {
    response.__set_sql_state(std::string(info.error->sql_state()));
    response.__set_error_code(info.error->number());
    response.__set_message(client_message(*info.error));
  }
  return response;
}

void Operation::fill(size_t rows, const Patience& patience) {
  while (!has_all_rows_ && rows_.waiting_rows() < rows && rows_.bytes() < largest_page_bytes) {
    if (!statement_->wait(look_up_interval)) {
      patience();
    } else if (const std::optional<RowBatch> batch = statement_->next()) {
      has_been_ready_ = true;
      rows_.add(*batch);
    } else {
      has_all_rows_ = true;
    }
  }
}

wire::FetchResponse Operation::fetch(const wire::FetchRequest& request, const Patience& patience) {
  if (request.max_rows < 0) {
    throw CallRefusal("The number of rows to fetch is negative");
  }
  const auto most = static_cast<size_t>(request.max_rows);
  if (request.type == wire::fetch_type_log) {
    const std::scoped_lock lock(log_mutex_);
    if (statement_) {
      log_.catch_up_with(*statement_);
    }
    turn_to(log_.lines(), request.orientation);
    // Clients ask for all of a log with 0.
    return page_of(log_.lines(), most == 0 ? SIZE_MAX : most, true);
  }
  const std::scoped_lock lock(rows_mutex_);
  if (is_cancelled_) {
    throw Error(ErrorKind::cancelled, "The operation was cancelled");
  }
  turn_to(rows_, request.orientation);
  fill(most, patience);
  return page_of(rows_, most, has_all_rows_);
}

void Operation::cancel() {
  is_cancelled_ = true;
  if (statement_) {
    statement_->cancel();
  }
}

std::string client_message(const Error& error) {
  const bool is_of_compiling = error.kind() == ErrorKind::parse || error.kind() == ErrorKind::semantic ||
                               error.kind() == ErrorKind::denied;
  return (is_of_compiling ? "Error while compiling statement: " : "Error while processing statement: ") +
         failure_line(error);
}

}  // namespace hq::server
