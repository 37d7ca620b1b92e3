#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/include/hq/error.hpp"

namespace hq {

/// Hive's number for an error. Those without a number of their own use `generic`.
enum class ErrorCode : int32_t {
  invalid_table = 10001,
  invalid_column = 10002,
  invalid_table_alias_or_column = 10004,
  ambiguous_table_alias_or_column = 10005,
  invalid_partition = 10006,
  ambiguous_column = 10007,
  ambiguous_table_alias = 10008,
  invalid_table_alias = 10009,
  invalid_function = 10011,
  invalid_argument = 10014,
  invalid_argument_length = 10015,
  invalid_argument_type = 10016,
  not_in_group_by = 10025,
  invalid_path = 10027,
  non_collection_type = 10033,
  column_repeated_in_partitioning = 10035,
  duplicate_column_name = 10036,
  no_partition_predicate = 10041,
  invalid_dot = 10042,
  target_column_mismatch = 10044,
  need_partition = 10062,
  database_not_found = 10072,
  table_exists = 10073,
  dynamic_partition_before_static = 10094,
  dynamic_partitions_disabled = 10095,
  dynamic_partitions_strict = 10096,
  not_a_partition_column = 10098,
  aggregate_misplaced = 10128,
  unsupported_subquery = 10249,
  too_many_dynamic_partitions = 20004,
  generic = 40000,
};

Error parse_error(std::string message, Position position);
Error semantic_error(ErrorCode code, std::string message, Position position = {});
Error semantic_error(std::string message, Position position = {});
/// Refuses valid HiveQL that hq does not run: "`feature` is not supported".
Error unsupported(std::string_view feature, Position position = {});
Error execution_error(std::string message);
Error cancelled_error();
Error internal_error(std::string message);

}  // namespace hq
