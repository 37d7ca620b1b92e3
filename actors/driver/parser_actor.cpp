#include "actors/driver/parser_actor.hpp"

#include "parser/parameter_value.hpp"

namespace hq {

ParserActor spawn_parser(caf::actor_system& system) {
  return system.spawn([]() -> ParserActor::behavior_type {
    return {[](const ParametersPtr& parameters, const ContextPtr& context) {
      return reply_with([&] { return parse_statement(context->text, *parameters); });
    }};
  });
}

}  // namespace hq
