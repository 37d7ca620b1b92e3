#include "actors/driver/parser_actor.hpp"

#include "parser/parser.hpp"

namespace hq {

ParserActor spawn_parser(caf::actor_system& system) {
  return system.spawn([]() -> ParserActor::behavior_type {
    return {
        [](const ContextPtr& context) { return reply_with([&] { return parse_statement(context->text); }); }};
  });
}

}  // namespace hq
