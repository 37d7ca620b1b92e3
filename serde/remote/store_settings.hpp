#pragma once

#include <string>
#include <string_view>

#include "core/statement_context.hpp"
#include "serde/remote/remote_store.hpp"

// Where a store is, and who hq is to it.
namespace hq {

/// The `fs.*` and `dfs.*` properties that hold for a statement: its settings, else Hadoop's files, else what
/// its environment says under other names.
Settings::Map store_properties(const StatementContext& context);

/// Of the store at `root`, which is `scheme://authority`.
S3Address s3_address(std::string_view root, const StatementContext& context);
HdfsAddress hdfs_address(std::string_view root, const StatementContext& context);

/// The authority of `fs.defaultFS`. Throws a semantic error unless that is on HDFS.
std::string default_cluster(const StatementContext& context);

}  // namespace hq
