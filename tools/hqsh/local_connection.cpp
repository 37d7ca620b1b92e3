#include <utility>

#include "tools/hqsh/connection.hpp"

namespace hq {
namespace {

class LocalRows : public Rows {
 public:
  explicit LocalRows(RowBatch batch) : batch_(std::move(batch)) {}

  size_t count() const override { return batch_.rows(); }
  bool is_null(size_t row, size_t column) const override { return batch_.at(row, column).is_null(); }
  void append_text(std::string& out, size_t row, size_t column) const override {
    batch_.at(row, column).append_text(out);
  }
  void append_json(std::string& out, size_t row, size_t column) const override {
    batch_.at(row, column).append_json(out);
  }

 private:
  RowBatch batch_;
};

class LocalExecution : public Execution {
 public:
  explicit LocalExecution(Statement statement) : statement_(std::move(statement)) {}

  bool wait(std::chrono::milliseconds longest) override { return statement_.wait(longest); }
  ResultShape shape() override { return statement_.shape(); }
  std::unique_ptr<Rows> next() override {
    std::optional<RowBatch> batch = statement_.next();
    return batch ? std::make_unique<LocalRows>(std::move(*batch)) : nullptr;
  }
  void cancel() override { statement_.cancel(); }
  ProgressReport progress() override { return statement_.progress(); }
  std::vector<StatementWarning> warnings() override { return statement_.warnings(); }

 private:
  Statement statement_;
};

class LocalConnection : public Connection {
 public:
  explicit LocalConnection(Session session) : session_(std::move(session)) {}

  std::unique_ptr<Execution> submit(std::string text) override {
    return std::make_unique<LocalExecution>(session_.submit(std::move(text)));
  }
  std::string database() override { return session_.database(); }
  std::optional<std::string> setting(std::string_view name) override { return session_.setting(name); }
  bool is_enabled(std::string_view name) override { return session_.is_enabled(name); }
  std::string substitute(std::string_view text, std::vector<StatementWarning>& warnings) override {
    return session_.substitute(text, warnings);
  }

 private:
  Session session_;
};

}  // namespace

std::unique_ptr<Connection> connect_locally(Session session) {
  return std::make_unique<LocalConnection>(std::move(session));
}

}  // namespace hq
