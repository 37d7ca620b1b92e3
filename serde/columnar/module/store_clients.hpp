#pragma once

#include "serde/remote/remote_store.hpp"

namespace hq {

/// Throws unless the bucket exists.
std::unique_ptr<RemoteStore> connect_s3(const S3Address& address);
std::unique_ptr<RemoteStore> connect_hdfs(const HdfsAddress& address);

}  // namespace hq
