#include "actors/tasks/move/staging_folder.hpp"

#include <fmt/core.h>

#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/staging.hpp"
#include "serde/file_system.hpp"

namespace hq {

StagingFolder::StagingFolder(Catalog& catalog, const std::string& parent, size_t number)
    : catalog_(catalog),
      path_(fmt::format("{}{}{}-copies-{}", parent, staging_prefix, catalog.context().statement_id, number)) {
  try {
    catalog_.ask({request::MakeScratch{path_}});
  } catch (...) {
    remove_staging(catalog_, path_, /*keep_parents=*/false);
    throw;
  }
}

StagingFolder::~StagingFolder() {
  remove_staging(catalog_, path_, keep_parent_);
}

std::string StagingFolder::copy_in(const std::string& file) {
  catalog_.context().throw_if_cancelled();
  std::string copy = child_path(path_, std::to_string(copies_++));
  copy_file(file, copy);
  return copy;
}

void remove_staging(Catalog& catalog, const std::string& path, bool keep_parents) noexcept {
  try {
    catalog.ask({request::RemoveScratch{path, keep_parents}});
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace hq
