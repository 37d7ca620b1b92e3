#include "actors/messages/locks.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/partition_name.hpp"

namespace hq {

std::string_view TableLock::table_path() const {
  const size_t table_end = path.find('/', path.find('/') + 1);
  return std::string_view(path).substr(0, table_end == std::string::npos ? table_end : table_end + 1);
}

std::string TableLock::name() const {
  if (path.empty()) {
    return "*";
  }
  const size_t start = is_private() ? path.find(':') + 1 : 0;
  std::string text = path.substr(start, path.size() - start - 1);
  for (int level = 0; level < 2; ++level) {
    if (const size_t slash = text.find('/'); slash != std::string::npos) {
      text[slash] = '@';
    }
  }
  return text;
}

TableLock database_lock(std::string_view database, LockMode mode) {
  return {fmt::format("{}/", database), mode};
}

TableLock table_lock(const Table& table, LockMode mode, const StatementContext& context,
                     std::span<const std::string> values) {
  std::string path = table.temporary ? fmt::format(".{}:", context.session_id) : "";
  path += fmt::format("{}/{}/", table.database, escape_path_name(table.name));
  if (!values.empty()) {
    path += partition_name(table.partition_keys, values) + "/";
  }
  return {std::move(path), mode};
}

TableLock pattern_lock(const Table& table, LockMode mode, const StatementContext& context,
                       std::span<const std::optional<std::string>> pattern) {
  std::vector<std::string> values;
  for (const std::optional<std::string>& value : pattern) {
    if (!value) {
      break;
    }
    values.push_back(*value);
  }
  return table_lock(table, mode, context, values);
}

std::string_view lock_mode_name(LockMode mode) {
  constexpr auto names = std::to_array<std::string_view>(
      {"SHARED_READ", "SHARED", "SHARED_WRITE", "EXCL_WRITE", "EXCLUSIVE", "LISTING", "COMMIT"});
  return names.at(static_cast<size_t>(mode));
}

HeldLocks::HeldLocks(Catalog& catalog, std::vector<TableLock> locks) : catalog_(catalog) {
  catalog_.ask({request::TakeLocks{std::move(locks)}});
}

HeldLocks::~HeldLocks() {
  try {
    catalog_.ask({request::ReleaseLocks{}});
  } catch (const std::exception&) {
    // The catalog actor is gone, and the locks with it.
    return;
  }
}

}  // namespace hq
