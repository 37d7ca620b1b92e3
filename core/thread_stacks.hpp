#pragma once

namespace hq {

/// Gives each thread that the process starts from now on at least `engine_stack_bytes`, whatever `ulimit -s`
/// says. It changes the default of the process, since CAF lets nobody choose for its own threads.
void reserve_thread_stacks();

}  // namespace hq
