#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "actors/messages/table.hpp"
#include "core/statement_context.hpp"

// The properties that hq itself keeps on tables and partitions. Statistics are those of the last ANALYZE;
// a write by hq removes them, but another program may have changed the files since.
namespace hq {

constexpr const char* last_change_property = "transient_lastDdlTime";
constexpr const char* row_count_property = "numRows";
constexpr const char* file_count_property = "numFiles";
constexpr const char* total_size_property = "totalSize";
constexpr const char* accurate_statistics_property = "COLUMN_STATS_ACCURATE";

/// The key of a column's statistic, which is named as DESCRIBE FORMATTED does: `min`, `distinct_count`.
std::string column_statistic_property(std::string_view column, std::string_view statistic);
bool is_column_statistic(std::string_view key);
bool is_statistic(std::string_view key);
void remove_statistics(Properties& properties);

/// Replaces the statistics with those of a table or partition that has no files.
void mark_empty(Properties& properties, std::span<const TableColumn> columns);
/// Notes that the counts are right, and the statistics of `columns` too.
void mark_accurate(Properties& properties, std::vector<std::string> columns);

/// Whether the property is `true`, in any case.
bool is_set(const Properties& properties, const std::string& key);

/// The statement's start, in seconds since 1970.
int64_t start_seconds(const StatementContext& context);
void mark_changed(Properties& properties, const StatementContext& context);

}  // namespace hq
