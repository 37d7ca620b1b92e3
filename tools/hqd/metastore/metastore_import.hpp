#pragma once

#include "hq/engine.hpp"
#include "tools/hqd/options.hpp"

namespace hq::server {

/// Copies the definitions of the metastore that `--import-metastore` names, and prints one line for each. It
/// changes nothing there and touches no table's files. False if a table had to be left out; throws if the
/// metastore cannot be reached.
bool import_metastore(const Engine& engine, const Options& options);

}  // namespace hq::server
