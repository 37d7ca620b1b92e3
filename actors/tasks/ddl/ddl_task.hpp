#pragma once

#include <optional>
#include <string>
#include <vector>

#include "actors/messages/catalog.hpp"
#include "actors/messages/ddl_work.hpp"
#include "core/batch.hpp"

namespace hq {

struct DdlResult {
  /// With the columns of the plan's `result_fields`.
  std::vector<Batch> rows;
  /// After USE.
  std::optional<std::string> database;
  /// After SET ROLE.
  std::optional<std::string> role;
};

/// False for work that is sure to change nothing, and so never waits for another statement.
bool may_commit(const DdlWork& work);

/// Changes catalog and files together or not at all. It may wait for another writer.
DdlResult run_ddl(const DdlWork& work, Catalog& catalog, const StatementContext& context);

}  // namespace hq
