#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "hq/statement.hpp"
#include "tools/hqd/hs2/operation_log.hpp"
#include "tools/hqd/hs2/result_rows.hpp"

namespace hq::server {

/// Called now and then during a long wait. It throws if the client has left.
using Patience = std::function<void()>;

/// A statement or a listing, and its result. Thread-safe.
class Operation {
 public:
  /// Waits until the statement is compiled, and throws if that fails.
  Operation(Statement statement, const Patience& patience);
  explicit Operation(ResultRows listing) : rows_(std::move(listing)) {}

  bool has_result_set() const { return !rows_.fields().empty(); }
  const std::vector<Field>& fields() const { return rows_.fields(); }
  std::string query_id() const;
  bool is_running() const;

  /// Waits until rows can be fetched, and throws if the statement fails before.
  void await(const Patience& patience) const;
  /// Waits a little for the statement, since clients ask again at once.
  wire::OperationStatusResponse status() const;
  /// A page is full unless it is the last or would be huge: some clients take a short one for the end.
  wire::FetchResponse fetch(const wire::FetchRequest& request, const Patience& patience);
  void cancel();

 private:
  void fill(size_t rows, const Patience& patience);

  const std::optional<Statement> statement_;
  std::atomic<bool> is_cancelled_ = false;
  mutable std::atomic<bool> has_been_ready_ = false;
  std::mutex rows_mutex_;
  ResultRows rows_;
  bool has_all_rows_ = !statement_;
  std::mutex log_mutex_;
  OperationLog log_;
};

/// With the words that HiveServer2 puts before an error.
std::string client_message(const Error& error);

}  // namespace hq::server
