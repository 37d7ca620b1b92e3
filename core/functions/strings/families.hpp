#pragma once

#include <cstdint>
#include <string_view>

#include "core/functions/registry.hpp"

namespace hq {

// One a file.
void add_substring_functions(FunctionRegistry& registry);
void add_concatenation_functions(FunctionRegistry& registry);
void add_character_functions(FunctionRegistry& registry);
void add_search_functions(FunctionRegistry& registry);
void add_pattern_functions(FunctionRegistry& registry);
void add_json_functions(FunctionRegistry& registry);
void add_hash_functions(FunctionRegistry& registry);
void add_url_functions(FunctionRegistry& registry);
void add_xpath_functions(FunctionRegistry& registry);
void add_encoding_functions(FunctionRegistry& registry);
void add_digest_functions(FunctionRegistry& registry);
void add_mask_functions(FunctionRegistry& registry);
void add_printf(FunctionRegistry& registry);
void add_language_functions(FunctionRegistry& registry);

/// For a function that takes bytes as well as text: binary for a binary argument, else string.
Type text_or_binary(const CallSite& site, size_t index);

/// Throws an execution error if a result of this many bytes would be more than Hive can hold.
void require_result_size(std::string_view function, UInt128 bytes);

}  // namespace hq
