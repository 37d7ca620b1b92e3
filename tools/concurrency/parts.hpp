#pragma once

#include "hq/engine.hpp"

// The parts of the benchmark. Each needs the tables of `make_tables`, prints its figures, and tells whether
// its promise holds.
namespace hq::concurrency {

/// No statement fails, and every answer is right.
bool run_mixed_load(const Engine& engine, int clients, int rounds);
/// Beside a long query, a short one takes at most five times as long as alone.
bool run_latency(const Engine& engine);
/// The process does not grow.
bool run_memory(const Engine& engine, int statements);

}  // namespace hq::concurrency
