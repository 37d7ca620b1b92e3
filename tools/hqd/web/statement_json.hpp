#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>

#include "tools/hqd/web/history.hpp"

// Statements as the page reads them.
namespace hq::server::web {

using Json = nlohmann::json;

inline double seconds_of(std::chrono::nanoseconds time) {
  return std::chrono::duration<double>(time).count();
}

const char* state_name(StatementState state);
Json progress_json(const ProgressReport& progress);
/// A line of the list.
Json summary_json(const Snapshot& statement);
/// With the whole text, the error and the stages.
Json details_json(const Snapshot& statement);

}  // namespace hq::server::web
