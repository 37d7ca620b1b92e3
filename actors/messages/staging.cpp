#include "actors/messages/staging.hpp"

#include <fmt/core.h>

namespace hq {

std::string staging_folder(const Table& table, const StatementContext& context, size_t sink_number) {
  return fmt::format("{}{}{}-{}", table.storage.location, staging_prefix, context.statement_id, sink_number);
}

}  // namespace hq
