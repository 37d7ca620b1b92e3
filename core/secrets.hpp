#pragma once

#include <string>
#include <string_view>

// The secrets of stores and of Spark, which hq shows to nobody.
namespace hq {

/// Whether a setting or an environment variable of this name holds one.
bool is_cluster_secret(std::string_view name);

/// HiveQL with a star for each byte of the secrets that it sets.
std::string with_secrets_masked(std::string text);

}  // namespace hq
