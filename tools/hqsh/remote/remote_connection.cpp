#include "tools/hqsh/remote/remote_connection.hpp"

#include <fmt/core.h>

#include "tools/net/shell_protocol.hpp"

namespace hq {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds wait_between_requests{1000};

class RemoteRows : public Rows {
 public:
  RemoteRows(wire::Cells cells, size_t columns, bool with_json)
      : cells_(std::move(cells)),
        forms_(with_json ? 2 : 1),
        columns_(columns),
        texts_(wire::split_cells(cells_.bytes, count() * columns * forms_)) {}

  size_t count() const final { return static_cast<uint32_t>(cells_.rows); }
  bool is_null(size_t row, size_t column) const override { return !texts_[place_of(row, column)]; }

  void append_text(std::string& out, size_t row, size_t column) const override {
    out += texts_[place_of(row, column)].value_or("NULL");
  }

  void append_json(std::string& out, size_t row, size_t column) const override {
    out += texts_[place_of(row, column) + forms_ - 1].value_or("null");
  }

 private:
  size_t place_of(size_t row, size_t column) const { return (row * columns_ + column) * forms_; }

  const wire::Cells cells_;
  const size_t forms_;
  const size_t columns_;
  const std::vector<wire::CellText> texts_;
};

ResultShape result_shape_of(const wire::Shape& described) {
  ResultShape shape{.is_command = described.is_command};
  for (const wire::Heading& heading : described.headings) {
    // The printers tell only numbers from the rest.
    const bool is_plain = heading.kind >= 0 && heading.kind < static_cast<int32_t>(TypeKind::array);
    shape.fields.push_back({heading.name, is_plain ? static_cast<TypeKind>(heading.kind) : TypeKind::string});
  }
  return shape;
}

class RemoteConnection : public Connection {
 public:
  RemoteConnection(std::unique_ptr<DaemonLink> link, bool with_json)
      : link_(std::move(link)), with_json_(with_json) {}

  std::unique_ptr<Execution> submit(std::string text) override;

  std::string database() override {
    wire::Request request;
    request.__set_database(true);
    return ask(request).text;
  }

  std::optional<std::string> setting(std::string_view name) override {
    wire::Request request;
    request.__set_setting(std::string(name));
    const wire::Reply reply = ask(request);
    return reply.__isset.text ? std::optional(reply.text) : std::nullopt;
  }

  bool is_enabled(std::string_view name) override {
    wire::Request request;
    request.__set_is_enabled(std::string(name));
    return ask(request).text == "true";
  }

  std::string substitute(std::string_view text, std::vector<StatementWarning>& warnings) override {
    wire::Request request;
    request.__set_substitute(std::string(text));
    const wire::Reply reply = ask(request);
    if (reply.__isset.error) {
      throw wire::error_of(reply.error);
    }
    for (StatementWarning& warning : wire::warnings_of(reply.warnings)) {
      warnings.push_back(std::move(warning));
    }
    return reply.text;
  }

  /// A broken link is an error in this and every later reply, and so is reported as a statement's.
  wire::Reply ask(const wire::Request& request) {
    try {
      if (link_) {
        return link_->ask(request);
      }
    } catch (const std::exception& failure) {
      link_.reset();
      const std::string message = fmt::format(
          "The connection to hqd was lost: {}. A statement that was running has taken full effect or none",
          failure.what());
      loss_.__set_error(wire::problem_of(Error(ErrorKind::execution, message)));
    }
    return loss_;
  }

  bool with_json() const { return with_json_; }

 private:
  std::unique_ptr<DaemonLink> link_;
  const bool with_json_;
  wire::Reply loss_;
};

class RemoteExecution : public Execution {
 public:
  RemoteExecution(RemoteConnection& connection, std::string text) : connection_(connection) {
    wire::Request request;
    request.__set_statement(text);
    take(connection_.ask(request));
  }

  ~RemoteExecution() override { cancel(); }

  bool wait(milliseconds longest) override {
    if (!is_ready()) {
      wire::Request request;
      request.__set_wait_milliseconds(static_cast<int32_t>(longest.count()));
      request.with_json = connection_.with_json();
      take(connection_.ask(request));
    }
    return is_ready();
  }

  ResultShape shape() override {
    while (!shape_ && !wait(wait_between_requests)) {
    }
    if (!shape_ && error_) {
      throw Error(*error_);
    }
    return shape_.value_or(ResultShape());
  }

  std::unique_ptr<Rows> next() override {
    while (!wait(wait_between_requests)) {
    }
    if (!rows_ && error_) {
      throw Error(*error_);
    }
    return std::move(rows_);
  }

  void cancel() final {
    if (!has_ended_) {
      wire::Request request;
      request.__set_cancel(true);
      connection_.ask(request);
    }
  }

  ProgressReport progress() override { return progress_; }
  std::vector<StatementWarning> warnings() override { return warnings_; }

 private:
  bool is_ready() const { return rows_ || has_ended_; }

  void take(wire::Reply reply) {
    progress_ = wire::report_of(reply.progress);
    warnings_ = wire::warnings_of(reply.warnings);
    has_ended_ = reply.has_ended || reply.__isset.error;
    if (reply.__isset.error) {
      error_ = wire::error_of(reply.error);
    }
    if (reply.__isset.shape) {
      shape_ = result_shape_of(reply.shape);
    }
    if (reply.__isset.cells && shape_) {
      rows_ = std::make_unique<RemoteRows>(std::move(reply.cells), shape_->fields.size(),
                                           connection_.with_json());
    }
  }

  RemoteConnection& connection_;
  std::optional<ResultShape> shape_;
  std::unique_ptr<Rows> rows_;
  bool has_ended_ = false;
  std::optional<Error> error_;
  ProgressReport progress_;
  std::vector<StatementWarning> warnings_;
};

std::unique_ptr<Execution> RemoteConnection::submit(std::string text) {
  return std::make_unique<RemoteExecution>(*this, std::move(text));
}

}  // namespace

std::unique_ptr<Connection> connect_remotely(std::unique_ptr<DaemonLink> link, bool with_json) {
  return std::make_unique<RemoteConnection>(std::move(link), with_json);
}

}  // namespace hq
