#pragma once

#include <cstdint>

// The numbers in HiveServer2's messages. The structs hold them as plain integers, since a peer may send any.
namespace hq::wire {

/// The versions are counted from 0. Version 6 came with Hive 0.13, and sends results as columns.
constexpr int32_t protocol_version_6 = 5;
constexpr int32_t protocol_version_10 = 9;

constexpr int32_t status_success = 0;
constexpr int32_t status_error = 3;

constexpr int32_t fetch_next = 0;
constexpr int32_t fetch_first = 4;
constexpr int16_t fetch_type_log = 1;

enum class OperationState : int32_t {
  running = 1,
  finished = 2,
  cancelled = 3,
  error = 5,
  pending = 7,
  timed_out = 8,
};

enum class OperationType : int32_t {
  statement,
  type_info,
  catalogs,
  schemas,
  tables,
  table_types,
  columns,
  functions,
};

}  // namespace hq::wire
