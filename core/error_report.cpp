// How an error is told to a client.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace hq {
namespace {

struct SqlState {
  int number;
  std::string_view state;
};

// Those of Hive's numbers whose state is not the general one.
constexpr std::array<SqlState, 4> sql_states = {{
    {10001, "42S02"},
    {10015, "21000"},
    {10073, "42S02"},
    {10074, "42S02"},
}};

std::string_view heading_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::parse:
      return "ParseException";
    case ErrorKind::semantic:
      return "SemanticException";
    case ErrorKind::execution:
      return "Execution Error:";
    case ErrorKind::cancelled:
    case ErrorKind::timed_out:
      return "Interrupted:";
    case ErrorKind::denied:
      return "HiveAccessControlException";
    case ErrorKind::internal:
      break;
  }
  return "Internal Error:";
}

}  // namespace

std::string_view Error::sql_state() const {
  switch (kind_) {
    case ErrorKind::cancelled:
      return "HY008";
    case ErrorKind::timed_out:
      return "HYT00";
    case ErrorKind::execution:
    case ErrorKind::internal:
      return "08S01";
    default:
      break;
  }
  const auto* found = std::ranges::find(sql_states, number(), &SqlState::number);
  return found == sql_states.end() ? "42000" : found->state;
}

std::string failure_line(const Error& error) {
  std::string_view heading = heading_of(error.kind());
  if (error.code() == ErrorCode::generic) {
    return fmt::format("FAILED: {} {}", heading, error.message());
  }
  if (heading.ends_with(':')) {
    heading.remove_suffix(1);
  }
  return fmt::format("FAILED: {} [Error {}]: {}", heading, error.number(), error.message());
}

}  // namespace hq
