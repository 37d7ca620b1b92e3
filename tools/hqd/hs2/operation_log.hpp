#pragma once

#include <set>
#include <string>

#include "hq/statement.hpp"
#include "tools/hqd/hs2/result_rows.hpp"

namespace hq::server {

/// What beeline prints while a statement runs: its start, stages, warnings and end.
class OperationLog {
 public:
  /// Adds the lines for what has happened since the last call.
  void catch_up_with(const StatementMonitor& statement);
  ResultRows& lines() { return lines_; }

 private:
  void add_once(const std::string& line);

  ResultRows lines_{{{"operation_log", TypeKind::string}}};
  std::set<std::string> added_;
  bool is_complete_ = false;
};

}  // namespace hq::server
