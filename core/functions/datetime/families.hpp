#pragma once

#include <cstddef>

#include "core/functions/registry.hpp"

namespace hq {

// One a file.
void add_time_fields(FunctionRegistry& registry);
void add_date_arithmetic(FunctionRegistry& registry);
void add_time_truncation(FunctionRegistry& registry);
void add_time_text_forms(FunctionRegistry& registry);
void add_clock_functions(FunctionRegistry& registry);
void add_interval_constructor(FunctionRegistry& registry);

/// Throws unless the argument is a date, a timestamp, text or NULL.
void require_time(const CallSite& site, size_t index);
/// Throws unless the argument is text or NULL.
void require_text_argument(const CallSite& site, size_t index);

/// The parameter for an argument that `reading_times` converts: string for text, else timestamp.
Type time_parameter(const CallSite& site, size_t index);
/// Hands `kernel` its first `count` arguments as timestamps. Unlike a cast, it takes text that is a date
/// followed by something other than a time as that date's midnight.
Kernel reading_times(size_t count, Kernel kernel);

}  // namespace hq
