#pragma once

#include <stdexcept>
#include <string>

namespace hq::server::web {

enum class Status : int {
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  conflict = 409,
  /// Only for a console that has ended: the page then opens a new one.
  gone = 410,
  too_large = 413,
  too_many = 429,
  internal = 500,
  unavailable = 503,
};

/// A request that is not carried out. The page shows the message to its user.
struct Refusal : std::runtime_error {
  Refusal(Status status, const std::string& message) : std::runtime_error(message), status(status) {}

  Status status;
};

}  // namespace hq::server::web
