#pragma once

#include <memory>

#include "actors/messages/job.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// The same job, with its tasks and its result in a `StoreScope` of the statement.
std::unique_ptr<Job> with_store_scope(std::unique_ptr<Job> job, ContextPtr context);

}  // namespace hq
