#pragma once

#include <memory>

#include "core/jvm/java_host.hpp"

namespace hq {

/// The statement's host. No other statement uses it while a copy of the pointer lives, so its death fails
/// only this one. Afterwards it waits some minutes for another statement of the same user and settings.
/// Thread-safe.
std::shared_ptr<JavaHost> lease_java_host(const StatementContext& context);

}  // namespace hq
