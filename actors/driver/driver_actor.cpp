#include "actors/driver/driver_actor.hpp"

#include <caf/send.hpp>
#include <deque>

#include "actors/driver/statement_run.hpp"
#include "actors/messages/catalog_client.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/task_dag.hpp"
#include "actors/tasks/cluster/spark_application.hpp"

namespace hq {
namespace {

class Driver : public DriverActor::base {
 public:
  Driver(caf::actor_config& config, PipelineActors pipeline, std::shared_ptr<CurrentState> session)
      : DriverActor::base(config), pipeline_(std::move(pipeline)), session_(std::move(session)) {}

  behavior_type make_behavior() override {
    return {
        [this](const StatementRunPtr& run) {
          run->channel()->when_cancelled([driver = caf::actor_cast<DriverActor>(this), run] {
            caf::anon_send(driver, CancelAtom::value, run);
          });
          waiting_.push_back(run);
          start_next();
        },
        [this](NextAtom, const StatementRunPtr& run, const FetchActor& source) { fetch(run, source); },
        [this](CancelAtom, const StatementRunPtr& run) { interrupt(run); },
        [this](caf::close_atom) {
          is_closing_ = true;
          start_next();
        },
    };
  }

 private:
  void start_next() {
    while (!current_ && !waiting_.empty()) {
      current_ = std::move(waiting_.front());
      waiting_.pop_front();
      attempt(current_, [this] { start(current_); });
    }
    if (!current_ && std::exchange(is_closing_, false)) {
      end_session();
    }
  }

  void end_session() {
    end_spark_application(session_->get()->id);
    try {
      connect_catalog(system(), pipeline_.catalog, session_->get()->make_context("", 0)).end_session();
    } catch (const std::exception&) {
      // Nobody is left to tell, and all that stays behind is the files of temporary tables.
    }
  }

  /// A statement that works notices the cancellation by itself, and one that waits does not.
  void interrupt(const StatementRunPtr& run) {
    if (run == current_) {
      send(pipeline_.scheduler, CancelAtom::value);
    } else if (!run->context()) {
      // It stays in the queue, where its turn ends at once.
      run->fail(cancelled_error());
    }
  }

  void start(const StatementRunPtr& run) {
    run->begin();
    if (run->run_as_command()) {
      run->succeed();
      current_.reset();
      return;
    }
    pass_on<SyntaxPtr>(run, &Driver::count_commits, pipeline_.parser, run->parameters());
  }

  void count_commits(const StatementRunPtr& run, const SyntaxPtr& syntax) {
    run->plan().emplace(syntax, run->context(), [catalog = pipeline_.catalog](CatalogRequestPtr request) {
      caf::anon_send(catalog, std::move(request));
    });
    ask<CatalogReplyPtr>(run, &Driver::analyze, pipeline_.catalog, run->plan()->count_request());
  }

  void analyze(const StatementRunPtr& run, const CatalogReplyPtr& commits) {
    run->plan()->start_compiling(*commits);
    pass_on<StatementPlanPtr>(run, &Driver::optimize, pipeline_.analyzer, run->plan()->syntax());
  }

  void optimize(const StatementRunPtr& run, const StatementPlanPtr& plan) {
    run->plan()->set_analyzed(plan);
    pass_on<StatementPlanPtr>(run, &Driver::compile, pipeline_.optimizer, plan);
  }

  void compile(const StatementRunPtr& run, const StatementPlanPtr& plan) {
    pass_on<TaskDagPtr>(run, &Driver::lock, pipeline_.task_compiler, plan);
  }

  void lock(const StatementRunPtr& run, const TaskDagPtr& dag) {
    if (const CatalogRequestPtr locks = run->plan()->lock_request(dag)) {
      ask<CatalogReplyPtr>(run, &Driver::schedule_unless_stale, pipeline_.catalog, locks);
    } else {
      schedule(run);
    }
  }

  void schedule_unless_stale(const StatementRunPtr& run, const CatalogReplyPtr& locked) {
    if (locked->is_stale) {
      analyze(run, locked);
    } else {
      schedule(run);
    }
  }

  void schedule(const StatementRunPtr& run) {
    run->check();
    run->plan()->list_files();
    const TaskDagPtr dag = run->plan()->dag();
    run->channel()->describe({.fields = dag->result_fields});
    request(pipeline_.scheduler, caf::infinite, dag, run->context())
        .then(
            [this, run](const OutcomePtr& outcome, const FetchActor& source) {
              // After a retry, the session may have gone on to its next statement.
              if (run == current_) {
                current_.reset();
              }
              attempt(run, [&] {
                run->plan()->job_has_ended();
                run->open(*outcome);
                if (source) {
                  fetch(run, source);
                } else {
                  run->succeed();
                }
              });
              start_next();
            },
            failure_of(run));
  }

  /// Such rows, as those of MSCK REPAIR, come after the commit, when it is too late to fail.
  static bool reports_an_effect(const StatementRunPtr& run) {
    const TaskDag& dag = *run->plan()->dag();
    return dag.ddl || !dag.destinations.empty();
  }

  void fetch(const StatementRunPtr& run, const FetchActor& source) {
    if (run->context()->cancelled && !reports_an_effect(run)) {
      run->fail(cancelled_error());
      return;
    }
    request(source, caf::infinite, NextAtom::value)
        .then([this, run,
               source](const BatchPtr& batch) { attempt(run, [&] { deliver(run, source, batch); }); },
              failure_of(run));
  }

  void deliver(const StatementRunPtr& run, const FetchActor& source, const BatchPtr& batch) {
    if (!batch) {
      if (!reports_an_effect(run)) {
        run->check();
      }
      run->succeed();
      return;
    }
    if (batch->rows > 0) {
      run->plan()->rows_were_delivered();
    }
    run->deliver(*batch);
    run->channel()->when_room([driver = caf::actor_cast<DriverActor>(this), run, source] {
      caf::anon_send(driver, NextAtom::value, run, source);
    });
  }

  /// Asks one actor of the pipeline, and hands its answer to the next step.
  template <class Answer, class Actor, class... Input>
  void pass_on(const StatementRunPtr& run, void (Driver::*step)(const StatementRunPtr&, const Answer&),
               const Actor& actor, const Input&... input) {
    ask<Answer>(run, step, actor, input..., run->context());
  }

  template <class Answer, class Actor, class... Input>
  void ask(const StatementRunPtr& run, void (Driver::*step)(const StatementRunPtr&, const Answer&),
           const Actor& actor, const Input&... input) {
    run->context()->throw_if_cancelled();
    request(actor, caf::infinite, input...)
        .then(
            [this, run, step](const Answer& answer) {
              attempt(run, [&] { (this->*step)(run, answer); });
              start_next();
            },
            failure_of(run));
  }

  void attempt(const StatementRunPtr& run, const std::function<void()>& step) {
    try {
      step();
    } catch (...) {
      fail(run, current_error());
    }
  }

  std::function<void(caf::error&)> failure_of(const StatementRunPtr& run) {
    return [this, run](caf::error& error) {
      fail(run, error);
      start_next();
    };
  }

  void fail(const StatementRunPtr& run, const caf::error& error) {
    if (run->plan() && run->plan()->retries_after(to_error(error))) {
      return attempt(run, [&] { schedule(run); });
    }
    run->fail(to_error(error));
    if (run == current_) {
      current_.reset();
    }
  }

  PipelineActors pipeline_;
  std::shared_ptr<CurrentState> session_;
  std::deque<StatementRunPtr> waiting_;
  /// The statement that may still change the session or the warehouse. Earlier ones may still be fetching.
  StatementRunPtr current_;
  bool is_closing_ = false;
};

}  // namespace

DriverActor spawn_driver(caf::actor_system& system, PipelineActors pipeline,
                         std::shared_ptr<CurrentState> session) {
  return system.spawn<Driver>(std::move(pipeline), std::move(session));
}

}  // namespace hq
