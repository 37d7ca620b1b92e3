#pragma once

#include <string>

#include "actors/messages/location.hpp"
#include "core/statement_context.hpp"
#include "serde/remote/stores.hpp"

namespace hq {

/// Where new databases, and new tables of the default database, have their folders.
inline std::string data_folder(const StatementContext& context) {
  const std::string chosen = context.settings.text("hq.warehouse.data");
  return chosen.empty() ? context.warehouse
                        : qualified_location(resolve_location(chosen, context.working_directory), context);
}

}  // namespace hq
