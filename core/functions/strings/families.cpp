#include "core/functions/strings/families.hpp"

#include <fmt/core.h>

#include "core/functions/arguments.hpp"
#include "core/limits.hpp"

namespace hq {

void add_string_functions(FunctionRegistry& registry) {
  add_substring_functions(registry);
  add_concatenation_functions(registry);
  add_character_functions(registry);
  add_search_functions(registry);
  add_pattern_functions(registry);
  add_json_functions(registry);
  add_hash_functions(registry);
  add_url_functions(registry);
  add_xpath_functions(registry);
  add_encoding_functions(registry);
  add_digest_functions(registry);
  add_mask_functions(registry);
  add_printf(registry);
  add_language_functions(registry);
}

Type text_or_binary(const CallSite& site, size_t index) {
  return require_primitive(site, index).is(TypeKind::binary) ? TypeKind::binary : TypeKind::string;
}

void require_result_size(std::string_view function, UInt128 bytes) {
  if (bytes > max_record_bytes) {
    throw execution_error(
        fmt::format("The result of {} would be longer than {} MiB", function, max_record_bytes >> 20));
  }
}

}  // namespace hq
