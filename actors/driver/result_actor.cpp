#include <caf/send.hpp>
#include <caf/typed_response_promise.hpp>
#include <deque>

#include "actors/messages/actors.hpp"
#include "hq/actors.hpp"

namespace hq {
namespace {

using ResultReaderActor = ResultActor::extend<caf::reacts_to<NextAtom>>;

class ResultReader : public ResultReaderActor::base {
 public:
  ResultReader(caf::actor_config& config, Statement statement)
      : ResultReaderActor::base(config), statement_(std::move(statement)) {}

  behavior_type make_behavior() override {
    return {
        [this](caf::get_atom) {
          auto reply = make_response_promise<caf::typed_response_promise<RowBatch>>();
          requests_.push_back(reply);
          if (requests_.size() == 1) {
            answer_requests();
          }
          return reply;
        },
        [this](NextAtom) { answer_requests(); },
    };
  }

  void on_exit() override { statement_.reset(); }

 private:
  void answer_requests() {
    for (; !requests_.empty() && statement_->wait({}); requests_.pop_front()) {
      try {
        requests_.front().deliver(statement_->next().value_or(RowBatch()));
      } catch (...) {
        requests_.front().deliver(current_error());
      }
    }
    if (!requests_.empty()) {
      statement_->when_ready(
          [self = caf::actor_cast<ResultReaderActor>(this)] { caf::anon_send(self, NextAtom::value); });
    }
  }

  std::optional<Statement> statement_;
  std::deque<caf::typed_response_promise<RowBatch>> requests_;
};

}  // namespace

ResultActor spawn_result_actor(caf::actor_system& system, Statement statement) {
  return system.spawn<ResultReader>(std::move(statement));
}

}  // namespace hq
