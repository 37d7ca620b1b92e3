#include "actors/tasks/ddl/ddl_task.hpp"

#include <utility>

#include "actors/messages/catalog_requests.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

void execute(const ddl::SetMacro& set, DdlRun& run) {
  run.catalog.ask({request::SetMacro{set.name, set.macro}});
}

Batch batch_of(const std::vector<std::vector<std::string>>& rows, size_t columns) {
  Batch batch{.rows = rows.size()};
  for (size_t column = 0; column < columns; ++column) {
    VectorBuilder cells(TypeKind::string, rows.size());
    for (const std::vector<std::string>& row : rows) {
      // Hive prints a space for a cell that a listing leaves out.
      cells.add_string(column < row.size() ? std::string_view(row[column]) : " ");
    }
    batch.columns.push_back(cells.finish());
  }
  return batch;
}

}  // namespace

bool may_commit(const DdlWork& work) {
  if (const auto* check = std::get_if<ddl::CheckPartitions>(&work.operation)) {
    return check->repair;
  }
  return work.columns.empty() && !std::holds_alternative<ddl::UseDatabase>(work.operation);
}

DdlResult run_ddl(const DdlWork& work, Catalog& catalog, const StatementContext& context) {
  DdlRun run{catalog, context};
  std::visit([&](const auto& operation) { execute(operation, run); }, work.operation);
  DdlResult result{.database = std::move(run.database), .role = std::move(run.role)};
  if (!run.rows.empty()) {
    result.rows.push_back(batch_of(run.rows, work.columns.size()));
  }
  return result;
}

}  // namespace hq
