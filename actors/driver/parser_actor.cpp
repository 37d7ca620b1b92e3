#include "actors/driver/parser_actor.hpp"

#include "actors/messages/spawn_handler.hpp"
#include "parser/parameter_value.hpp"

namespace hq {

ParserActor spawn_parser(caf::actor_system& system) {
  return spawn_handler<ParserActor>(system, [](const ParametersPtr& parameters, const ContextPtr& context) {
    return reply_with([&] { return parse_statement(context->text, *parameters); });
  });
}

}  // namespace hq
