#pragma once

#include "core/error.hpp"

// Hive's numbers for the errors that only DDL raises.
namespace hq::ddl_error {

constexpr ErrorCode illegal_path{10028};
constexpr ErrorCode invalid_bucket_count{10037};
constexpr ErrorCode no_columns{10043};
constexpr ErrorCode like_with_query{10063};
constexpr ErrorCode line_terminator{10064};
constexpr ErrorCode query_with_columns{10065};
constexpr ErrorCode like_with_columns{10066};
constexpr ErrorCode query_with_partitions{10068};
constexpr ErrorCode query_with_external{10070};
constexpr ErrorCode view_column_count{10089};
constexpr ErrorCode write_to_view{10090};
constexpr ErrorCode analyze_view{10091};
constexpr ErrorCode view_only_partition_columns{10092};
constexpr ErrorCode view_partition_mismatch{10093};
constexpr ErrorCode reserved_partition_value{10111};
constexpr ErrorCode invalid_export{10116};
constexpr ErrorCode partition_exists{10118};
constexpr ErrorCode table_has_data{10119};
constexpr ErrorCode incompatible_import{10120};
constexpr ErrorCode partition_column_not_primitive{10126};
constexpr ErrorCode alter_table_on_view{10131};
constexpr ErrorCode alter_view_on_table{10132};
constexpr ErrorCode not_bucketed{10145};
constexpr ErrorCode truncate_not_managed{10146};
constexpr ErrorCode load_into_skewed_folders{10195};
constexpr ErrorCode not_skewed{10196};
constexpr ErrorCode duplicate_skewed_column{10202};
constexpr ErrorCode invalid_skewed_column{10203};
constexpr ErrorCode skewed_value_count{10206};
constexpr ErrorCode change_skewed_column{10207};
constexpr ErrorCode invalid_partition_clause{10214};
constexpr ErrorCode unset_missing_property{10215};
constexpr ErrorCode replace_partitioned_view{10217};
constexpr ErrorCode not_a_view{10218};
constexpr ErrorCode partition_values_with_gap{10234};
constexpr ErrorCode exchange_schemas_differ{10235};
constexpr ErrorCode truncate_columns{10237};
constexpr ErrorCode truncate_bucket_column{10239};
constexpr ErrorCode truncate_skewed_column{10240};
constexpr ErrorCode not_partitioned{10241};
constexpr ErrorCode database_exists{10242};
constexpr ErrorCode relative_location{10244};
constexpr ErrorCode partition_type_mismatch{10248};
constexpr ErrorCode invalid_table_name{10255};
constexpr ErrorCode compact_not_transactional{10286};
constexpr ErrorCode cascade_on_partition{10300};
constexpr ErrorCode drop_builtin_function{10301};
constexpr ErrorCode query_location_not_empty{10304};
constexpr ErrorCode query_void_column{10305};
constexpr ErrorCode invalid_foreign_key{10325};
constexpr ErrorCode invalid_constraint{10326};
constexpr ErrorCode invalid_column_name{10328};
constexpr ErrorCode partition_column_statistics{30012};
constexpr ErrorCode wrong_file_format{30019};

}  // namespace hq::ddl_error
