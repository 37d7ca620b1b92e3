#pragma once

#include <string_view>

// A short statement passes through many threads, and the kernel may leave each one that wakes waiting for
// milliseconds behind a busy task. So tasks let other threads by for a moment after each submission. The
// engines of a process share its cores, and so do this for each other too.
namespace hq {

/// For a statement that has just been submitted.
void take_right_of_way(std::string_view statement_id);

/// For a task to call between batches. It may sleep briefly, while another statement has the right of way.
void give_way(std::string_view statement_id);

}  // namespace hq
