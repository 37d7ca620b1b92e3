#pragma once

#include "core/functions/registry.hpp"

namespace hq {

/// The place of a struct's field, whatever its case. Throws a semantic error if there is none.
size_t require_field(const Type& record, std::string_view name);

// One a file of this folder.
void add_collection_access(FunctionRegistry& registry);
void add_collection_constructors(FunctionRegistry& registry);
void add_collection_sorting(FunctionRegistry& registry);
void add_session_functions(FunctionRegistry& registry);

}  // namespace hq
