#pragma once

#include "core/error.hpp"

// Hive's numbers for the errors that only the analysis of queries and inserts finds.
namespace hq::query_error {

inline constexpr ErrorCode invalid_number{10029};
inline constexpr ErrorCode cluster_with_distribute{10046};
inline constexpr ErrorCode order_with_distribute{10047};
inline constexpr ErrorCode cluster_with_sort{10048};
inline constexpr ErrorCode order_with_sort{10049};
inline constexpr ErrorCode cluster_with_order{10050};
inline constexpr ErrorCode sample_without_buckets{10060};
inline constexpr ErrorCode sample_beyond_buckets{10061};
inline constexpr ErrorCode insert_into_external{10071};
inline constexpr ErrorCode repeated_alias{10074};
inline constexpr ErrorCode table_function_with_group_by{10077};
inline constexpr ErrorCode table_function_misplaced{10081};
inline constexpr ErrorCode table_function_aliases{10083};
inline constexpr ErrorCode repeated_destination{10087};
inline constexpr ErrorCode several_aliases{10088};
inline constexpr ErrorCode insert_into_view{10090};
inline constexpr ErrorCode partition_key_order{10125};
inline constexpr ErrorCode dynamic_if_not_exists{10127};
inline constexpr ErrorCode set_member_not_a_key{10213};
inline constexpr ErrorCode group_by_position{10220};
inline constexpr ErrorCode order_by_position{10221};
inline constexpr ErrorCode missing_over{10247};
inline constexpr ErrorCode invalid_subquery{10250};
inline constexpr ErrorCode insert_into_immutable{10256};
inline constexpr ErrorCode distinct_misplaced{10285};
inline constexpr ErrorCode too_many_grouping_keys{10411};

}  // namespace hq::query_error
