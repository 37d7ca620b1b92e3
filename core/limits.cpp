#include "core/limits.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace hq {

void check_statement_bytes(size_t bytes) {
  if (bytes > max_statement_bytes) {
    throw parse_error(
        fmt::format("The statement is longer than {} MiB. Put its data in a file and use LOAD DATA",
                    max_statement_bytes >> 20),
        {});
  }
}

void refuse_record_bytes(std::string_view subject) {
  throw execution_error(
      fmt::format("{} has more than the {} MiB that hq allows", subject, max_record_bytes >> 20));
}

}  // namespace hq
