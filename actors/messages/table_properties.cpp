#include "actors/messages/table_properties.hpp"

#include <fmt/core.h>

#include "core/ascii.hpp"
#include "core/calendar.hpp"

namespace hq {
namespace {

constexpr std::string_view column_statistic_prefix = "hq.statistics.";

}  // namespace

std::string column_statistic_property(std::string_view column, std::string_view statistic) {
  return fmt::format("{}{}.{}", column_statistic_prefix, statistic, column);
}

bool is_column_statistic(std::string_view key) {
  return key.starts_with(column_statistic_prefix);
}

bool is_statistic(std::string_view key) {
  return key == row_count_property || key == file_count_property || key == total_size_property ||
         key == "rawDataSize" || key == accurate_statistics_property || is_column_statistic(key);
}

void remove_statistics(Properties& properties) {
  std::erase_if(properties, [](const auto& property) { return is_statistic(property.first); });
}

bool is_set(const Properties& properties, const std::string& key) {
  const auto found = properties.find(key);
  return found != properties.end() && equals_ignoring_case(found->second, "true");
}

int64_t start_seconds(const StatementContext& context) {
  return static_cast<int64_t>(context.start_time / nanos_per_second);
}

void mark_changed(Properties& properties, const StatementContext& context) {
  properties[last_change_property] = std::to_string(start_seconds(context));
}

}  // namespace hq
