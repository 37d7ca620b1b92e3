#include "actors/compiler/analyzer/ddl/orc_alterations.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace hq {
namespace {

constexpr ErrorCode orc_serde_changed{10309};
constexpr ErrorCode orc_format_changed{10310};
constexpr ErrorCode orc_columns_reordered{10311};
constexpr ErrorCode orc_columns_dropped{10313};

bool is_guarded_orc(const StorageFormat& format, const Settings& settings) {
  return format.serde.ends_with(".OrcSerde") && settings.boolean("hive.exec.schema.evolution");
}

Error orc_change_error(ErrorCode code, std::string_view change) {
  return semantic_error(code, fmt::format("An ORC table cannot {}: its files would be misread. To allow it, "
                                          "set hive.exec.schema.evolution=false",
                                          change));
}

}  // namespace

void check_orc_columns(const ast::alter::AddColumns& add, const StorageDescriptor& storage,
                       const Settings& settings) {
  if (add.replace && add.columns.size() < storage.columns.size() &&
      is_guarded_orc(storage.format, settings)) {
    throw orc_change_error(orc_columns_dropped, "lose columns");
  }
}

void check_orc_columns(const ast::alter::ChangeColumn& change, const StorageDescriptor& storage,
                       const Settings& settings) {
  if ((change.first || !change.after.empty()) && is_guarded_orc(storage.format, settings)) {
    throw orc_change_error(orc_columns_reordered, "have its columns reordered");
  }
}

void check_orc_format(const StorageFormat& before, const StorageFormat& after, const Settings& settings) {
  if (!is_guarded_orc(before, settings)) {
    return;
  }
  if (before.input_format.ends_with(".OrcInputFormat") && before.input_format != after.input_format) {
    throw orc_change_error(orc_format_changed, "get another file format");
  }
  if (before.serde != after.serde) {
    throw orc_change_error(orc_serde_changed, "get another SerDe");
  }
}

}  // namespace hq
