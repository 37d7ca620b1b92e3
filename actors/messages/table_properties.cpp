#include "actors/messages/table_properties.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actors/messages/table_parts.hpp"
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

void mark_empty(Properties& properties, std::span<const TableColumn> columns) {
  remove_statistics(properties);
  for (const char* count : {row_count_property, file_count_property, total_size_property}) {
    properties[count] = "0";
  }
  mark_accurate(properties, column_names(columns));
}

void mark_accurate(Properties& properties, std::vector<std::string> columns) {
  std::ranges::sort(columns);
  for (std::string& column : columns) {
    column = fmt::format(R"("{}":"true")", column);
  }
  const std::string of_columns = columns.empty() ? "" : R"(,"COLUMN_STATS":{)" + join(columns, ",") + "}";
  properties[accurate_statistics_property] = R"({"BASIC_STATS":"true")" + of_columns + "}";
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
