#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/statement_context.hpp"

namespace hq {

namespace ast {
struct Statement;
}
struct CatalogReply;
struct CatalogRequest;
struct StatementPlan;
struct TaskDag;

/// A statement's plan and the locks under which it is valid, apart from sending messages.
///
/// A statement is compiled without locks, since only its plan tells which it needs. If one of its tables has
/// changed by the time that it holds them, it is compiled again under them. Then its files are listed, while
/// no commit can touch those tables.
class LockedPlan {
 public:
  using Request = std::shared_ptr<const CatalogRequest>;

  /// `tell` sends a request to the catalog, and waits for no answer.
  LockedPlan(std::shared_ptr<const ast::Statement> syntax, ContextPtr context,
             std::function<void(Request)> tell);
  /// Releases the locks.
  ~LockedPlan();
  LockedPlan(const LockedPlan&) = delete;
  LockedPlan& operator=(const LockedPlan&) = delete;

  const std::shared_ptr<const ast::Statement>& syntax() const { return syntax_; }
  const std::shared_ptr<const TaskDag>& dag() const { return dag_; }

  // In the order of use.
  Request count_request() const;
  /// Takes the answer to that, or to a `lock_request` that found the plan stale.
  void start_compiling(const CatalogReply& reply);
  void set_analyzed(std::shared_ptr<const StatementPlan> plan) { analyzed_ = std::move(plan); }
  /// Null if the statement needs no lock.
  Request lock_request(std::shared_ptr<const TaskDag> dag);
  /// Gives `dag` its files, and lets commits to the tables go on.
  void list_files();
  /// Releases the locks, unless the rows that are left to fetch are read from tables.
  void job_has_ended();
  /// The job cannot be run again once rows have left it.
  void rows_were_delivered() { may_retry_ = false; }
  /// Whether the job is to be run again after this failure, which has left none of its output.
  bool retries_after(const Error& error);

 private:
  void release();

  std::shared_ptr<const ast::Statement> syntax_;
  ContextPtr context_;
  std::function<void(Request)> tell_;
  std::shared_ptr<const StatementPlan> analyzed_;
  std::shared_ptr<const TaskDag> dag_;
  int64_t commit_count_ = 0;
  int compilations_ = 0;
  int64_t attempts_ = 1;
  bool may_hold_locks_ = false;
  bool may_retry_ = false;
};

}  // namespace hq
