#include "actors/driver/locked_plan.hpp"

#include <utility>

#include "actors/driver/needed_locks.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/file_snapshot.hpp"
#include "actors/messages/task_dag.hpp"
#include "core/passing_failure.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

/// Two suffice unless the second plan needs a lock that it must wait for.
constexpr int most_compilations = 100;

LockedPlan::Request request_of(CatalogRequest request, const ContextPtr& context) {
  request.session_id = context->session_id;
  request.statement_id = context->statement_id;
  request.context = context;
  return std::make_shared<const CatalogRequest>(std::move(request));
}

std::shared_ptr<const FileSnapshot> snapshot_for(const TaskDag& dag, const StatementContext& context) {
  const StoreScope scope(&context);
  auto files = std::make_shared<FileSnapshot>();
  for (const Stage& stage : dag.stages) {
    for (const TableScan* scan : scans_of(stage)) {
      if (scan->table->partition_keys.empty()) {
        files->add(scan->table->storage.location);
      }
      for (const PartitionPtr& partition : scan->partitions) {
        context.throw_if_cancelled();
        files->add(partition->storage.location);
      }
    }
  }
  return files;
}

}  // namespace

LockedPlan::LockedPlan(std::shared_ptr<const ast::Statement> syntax, ContextPtr context,
                       std::function<void(Request)> tell)
    : syntax_(std::move(syntax)), context_(std::move(context)), tell_(std::move(tell)) {}

LockedPlan::~LockedPlan() {
  release();
}

LockedPlan::Request LockedPlan::count_request() const {
  return request_of({request::CommitCount{}}, context_);
}

void LockedPlan::start_compiling(const CatalogReply& reply) {
  if (++compilations_ > most_compilations) {
    throw execution_error("The statement's tables keep changing while it waits for its locks");
  }
  commit_count_ = reply.commit_count;
}

LockedPlan::Request LockedPlan::lock_request(std::shared_ptr<const TaskDag> dag) {
  dag_ = std::move(dag);
  std::vector<TableLock> locks = needed_locks(*std::exchange(analyzed_, nullptr), *dag_, *context_);
  if (locks.empty()) {
    release();
    return nullptr;
  }
  may_hold_locks_ = true;
  return request_of({request::TakeLocks{std::move(locks), commit_count_}}, context_);
}

void LockedPlan::list_files() {
  syntax_ = nullptr;
  // DDL looks at files itself, and keeps its locks as they are. It is not run twice.
  may_retry_ = !dag_->ddl;
  if (dag_->ddl || !may_hold_locks_ || dag_->files) {
    return;
  }
  auto listed = std::make_shared<TaskDag>(*dag_);
  listed->files = snapshot_for(*dag_, *context_);
  dag_ = std::move(listed);
  tell_(request_of({request::ReleaseLocks{.only_listing = true}}, context_));
}

void LockedPlan::job_has_ended() {
  const bool streams = !dag_->stages.empty() && dag_->stages.back().kind == StageKind::fetch &&
                       !scans_of(dag_->stages.back()).empty();
  if (!streams) {
    may_retry_ = false;
    release();
  }
}

bool LockedPlan::retries_after(const Error& error) {
  if (!may_retry_ || !is_passing(error) || context_->cancelled ||
      attempts_++ >= context_->settings.integer("hq.task.attempts")) {
    return false;
  }
  context_->progress.finished_stages = 0;
  context_->progress.splits = 0;
  context_->progress.finished_splits = 0;
  return true;
}

void LockedPlan::release() {
  if (std::exchange(may_hold_locks_, false)) {
    tell_(request_of({request::ReleaseLocks{}}, context_));
  }
}

}  // namespace hq
