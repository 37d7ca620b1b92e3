#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hq/session.hpp"

// What the shell needs of a session, wherever that runs. The members are as libhq's of the same names.
namespace hq {

/// Some rows of a result, as text.
class Rows {
 public:
  virtual ~Rows() = default;

  virtual size_t count() const = 0;
  virtual bool is_null(size_t row, size_t column) const = 0;
  virtual void append_text(std::string& out, size_t row, size_t column) const = 0;
  virtual void append_json(std::string& out, size_t row, size_t column) const = 0;
};

/// One statement. Destroying it cancels the statement unless that has ended.
class Execution {
 public:
  virtual ~Execution() = default;

  virtual bool wait(std::chrono::milliseconds longest) = 0;
  virtual ResultShape shape() = 0;
  /// Null after the last.
  virtual std::unique_ptr<Rows> next() = 0;
  virtual void cancel() = 0;
  virtual ProgressReport progress() = 0;
  virtual std::vector<StatementWarning> warnings() = 0;
};

class Connection {
 public:
  virtual ~Connection() = default;

  virtual std::unique_ptr<Execution> submit(std::string text) = 0;
  virtual std::string database() = 0;
  virtual std::optional<std::string> setting(std::string_view name) = 0;
  virtual bool is_enabled(std::string_view name) = 0;
  virtual std::string substitute(std::string_view text, std::vector<StatementWarning>& warnings) = 0;
};

/// To an engine in this process.
std::unique_ptr<Connection> connect_locally(Session session);

}  // namespace hq
