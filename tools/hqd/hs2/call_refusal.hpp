#pragma once

#include <stdexcept>

namespace hq::server {

/// A call cannot be answered, through no fault of a statement. The client is told, and stays connected.
class CallRefusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hq::server
