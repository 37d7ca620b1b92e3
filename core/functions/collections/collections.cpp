#include "core/functions/collections/collections.hpp"

namespace hq {

void add_collection_functions(FunctionRegistry& registry) {
  add_collection_access(registry);
  add_collection_constructors(registry);
  add_collection_sorting(registry);
  add_session_functions(registry);
}

}  // namespace hq
