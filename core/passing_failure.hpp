#pragma once

#include <cerrno>
#include <string>
#include <utility>

#include "core/error.hpp"

// Failures that may not recur, so that the work is worth another attempt.
namespace hq {

/// Hive keeps the numbers from 30000 to 39999 for them.
constexpr ErrorCode passing_failure{30000};

inline bool is_passing(const Error& error) {
  return error.code() == passing_failure;
}

/// The failure of a system call that set `errno` to `cause`. A full disk does not count as passing.
inline Error system_failure(std::string message, int cause) {
  for (const int passing : {EAGAIN, EBUSY, ECONNRESET, EINTR, EIO, EMFILE, ENFILE, ENOBUFS, ENOMEM, ENOTCONN,
                            ESTALE, ETIMEDOUT}) {
    if (cause == passing) {
      return {ErrorKind::execution, passing_failure, std::move(message)};
    }
  }
  return execution_error(std::move(message));
}

}  // namespace hq
