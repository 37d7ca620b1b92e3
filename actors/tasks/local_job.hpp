#pragma once

#include <functional>
#include <memory>

#include "actors/messages/catalog.hpp"
#include "actors/messages/job.hpp"
#include "actors/messages/task_dag.hpp"

namespace hq {

/// A job whose tasks run in this process. Each task that needs the catalog calls `connect`.
std::unique_ptr<Job> make_local_job(TaskDagPtr dag, ContextPtr context, std::function<Catalog()> connect);

}  // namespace hq
