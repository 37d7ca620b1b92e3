#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/catalog.hpp"

// What both the analysis and the tasks of DDL ask about tables and their partitions.
namespace hq {

std::optional<size_t> find_column(std::span<const TableColumn> columns, std::string_view name);
std::vector<std::string> column_names(std::span<const TableColumn> columns);
/// The stored columns, then the partition keys.
std::vector<TableColumn> all_columns(const Table& table);
/// Whether names and types agree.
bool same_columns(std::span<const TableColumn> a, std::span<const TableColumn> b);

/// Where a table without a LOCATION keeps its files.
std::string default_location(const Database& database, std::string_view table);
std::string default_location(const Table& table, std::span<const std::string> partition_values);

/// A partition that is stored like its table, in its default location.
Partition new_partition(const Table& table, std::vector<std::string> values, const StatementContext& context);

/// Whether each value that `pattern` gives is the one in `values`.
bool matches_partition(std::span<const std::optional<std::string>> pattern,
                       std::span<const std::string> values);
std::vector<PartitionPtr> matching_partitions(const Table& table,
                                              std::span<const std::optional<std::string>> pattern,
                                              Catalog& catalog);

/// The table that has the name of `table` and is temporary if that is; null if there is none.
TablePtr find_namesake(const Table& table, Catalog& catalog);
/// Those of all databases, the session's temporary tables included.
std::vector<TablePtr> all_tables(Catalog& catalog);

/// `day=1/city=Oslo of table shop.sales`, for messages. A key without a value is left out.
std::string partition_label(const Table& table, std::span<const std::optional<std::string>> pattern);
std::string partition_label(const Table& table, std::span<const std::string> values);

/// In backticks, as a statement may write any name.
std::string quoted_name(std::string_view name);

Error table_exists_error(const Table& table, Position position = {});

}  // namespace hq
