#include "tools/hqd/shell_conversation.hpp"

#include <algorithm>
#include <chrono>

#include "tools/net/shell_protocol.hpp"

namespace hq::server {
namespace {

constexpr int32_t longest_wait_milliseconds = 1000;
// Batches that are ready share a reply up to this size, which saves round trips.
constexpr size_t enough_cell_bytes = size_t{256} << 10;

wire::Shape wire_shape_of(const ResultShape& shape) {
  wire::Shape described;
  described.is_command = shape.is_command;
  for (const Field& field : shape.fields) {
    wire::Heading& heading = described.headings.emplace_back();
    heading.name = field.name;
    heading.kind = static_cast<int32_t>(field.type.kind());
  }
  return described;
}

void append_cells(wire::Cells& cells, const RowBatch& batch, bool with_json) {
  std::string text;
  for (size_t row = 0; row < batch.rows(); ++row) {
    for (size_t column = 0; column < batch.columns(); ++column) {
      const Cell cell = batch.at(row, column);
      text.clear();
      cell.append_text(text);
      wire::append_cell(cells.bytes, cell.is_null() ? wire::CellText() : text);
      if (with_json) {
        text.clear();
        cell.append_json(text);
        wire::append_cell(cells.bytes, text);
      }
    }
  }
  cells.rows += static_cast<int32_t>(batch.rows());
}

}  // namespace

wire::Reply ShellConversation::answer(const wire::Request& request) {
  const std::scoped_lock lock(mutex_);
  wire::Reply reply;
  try {
    act(request, reply);
  } catch (const Error& error) {
    reply.__set_error(wire::problem_of(error));
  }
  return reply;
}

void ShellConversation::act(const wire::Request& request, wire::Reply& reply) {
  if (request.__isset.statement) {
    statement_.reset();
    statement_ = session_.submit(request.statement);
    has_sent_shape_ = false;
  }
  if (request.cancel && statement_) {
    statement_->cancel();
  }
  if (request.__isset.wait_milliseconds) {
    advance(request, reply);
  } else if (request.__isset.setting) {
    if (const std::optional<std::string> value = session_.setting(request.setting)) {
      reply.__set_text(*value);
    }
  } else if (request.__isset.is_enabled) {
    reply.__set_text(session_.is_enabled(request.is_enabled) ? "true" : "false");
  } else if (request.__isset.substitute) {
    std::vector<StatementWarning> warnings;
    reply.__set_text(session_.substitute(request.substitute, warnings));
    reply.warnings = wire::problems_of(warnings);
  } else if (request.database) {
    reply.__set_text(session_.database());
  }
}

void ShellConversation::advance(const wire::Request& request, wire::Reply& reply) {
  if (!statement_) {
    throw Error(ErrorKind::execution, "No statement is running");
  }
  std::chrono::milliseconds wait(std::clamp(request.wait_milliseconds, 0, longest_wait_milliseconds));
  try {
    while (reply.cells.bytes.size() < enough_cell_bytes && statement_->wait(std::exchange(wait, {}))) {
      if (!has_sent_shape_) {
        reply.__set_shape(wire_shape_of(statement_->shape()));
        has_sent_shape_ = true;
      }
      const std::optional<RowBatch> batch = statement_->next();
      if (!batch) {
        end_statement(reply);
        return;
      }
      append_cells(reply.cells, *batch, request.with_json);
      reply.__isset.cells = true;
    }
  } catch (const Error&) {
    end_statement(reply);
    throw;
  }
  reply.progress = wire::progress_of(statement_->progress());
}

void ShellConversation::end_statement(wire::Reply& reply) {
  reply.has_ended = true;
  reply.warnings = wire::problems_of(statement_->warnings());
  statement_.reset();
}

}  // namespace hq::server
