#include "tools/hqd/hs2/operation_log.hpp"

#include <fmt/core.h>

#include <chrono>

namespace hq::server {
namespace {

double seconds_in(std::chrono::nanoseconds time) {
  return std::chrono::duration<double>(time).count();
}

}  // namespace

void OperationLog::add_once(const std::string& line) {
  if (added_.insert(line).second) {
    lines_.add({line});
  }
}

void OperationLog::catch_up_with(const StatementMonitor& statement) {
  if (is_complete_) {
    return;
  }
  const StatementInfo info = statement.info();
  if (added_.empty()) {
    add_once(fmt::format("INFO  : Executing command(queryId={}): {}", info.id, info.text));
  }
  for (const StageProfile& stage : statement.profile()) {
    if (stage.state != StageState::waiting) {
      add_once(fmt::format("INFO  : Starting {} ({})", stage.name, stage.kind));
    }
    if (stage.state == StageState::finished) {
      add_once(
          fmt::format("INFO  : Ended {}; Time taken: {:.3f} seconds", stage.name, seconds_in(stage.elapsed)));
    }
  }
  is_complete_ = info.state > StatementState::fetching;
  if (!is_complete_) {
    return;
  }
  // Until the end, a warning's count may still grow.
  for (const StatementWarning& warning : statement.warnings()) {
    add_once("WARN  : " + warning.text);
  }
  add_once(fmt::format("INFO  : Completed executing command(queryId={}); Time taken: {:.3f} seconds", info.id,
                       seconds_in(info.elapsed)));
  add_once(info.error ? "ERROR : " + failure_line(*info.error) : "INFO  : OK");
}

}  // namespace hq::server
