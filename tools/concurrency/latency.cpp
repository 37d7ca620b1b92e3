#include <fmt/core.h>

#include <array>
#include <stdexcept>
#include <thread>

#include "tools/concurrency/parts.hpp"
#include "tools/concurrency/workload.hpp"

namespace hq::concurrency {
namespace {

constexpr int latency_samples = 200;
constexpr double most_slowdown = 5;

struct ShortQuery {
  std::string_view name;
  void (*check)(const Session&, int);
};

constexpr std::array<ShortQuery, 3> short_queries = {{
    {"lookup", check_lookup},
    {"aggregate", check_aggregate},
    {"join", check_join},
}};

std::vector<double> latencies_of(const ShortQuery& query, const Session& session) {
  std::vector<double> times;
  for (int number = 0; number < latency_samples; ++number) {
    // Long enough for the other query to take every slot back.
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    times.push_back(milliseconds_of([&] { query.check(session, number); }));
  }
  return times;
}

/// It would take hours, and returns once it keeps all slots busy.
Statement start_long_query(const Engine& engine) {
  const Session session = engine.open_session({.settings = {{"hq.split.bytes", "64kb"}}});
  session.execute("create temporary table many as select id, k.kind from facts, kinds k");
  Statement statement = session.submit(
      "select f.kind, max(hash(m.id * f.amount, m.kind)) from many m, facts f group by f.kind");
  for (EngineStatistics now; now.busy_slots < std::max<uint64_t>(now.slots, 1); now = engine.statistics()) {
    if (statement.wait(std::chrono::milliseconds(200))) {
      statement.finish();
      throw std::runtime_error("the long query has ended before it kept all slots busy");
    }
  }
  return statement;
}

}  // namespace

bool run_latency(const Engine& engine) {
  const Session session = engine.open_session();
  std::vector<std::vector<double>> alone;
  alone.reserve(short_queries.size());
  for (const ShortQuery& query : short_queries) {
    alone.push_back(latencies_of(query, session));
  }
  const Statement long_query = start_long_query(engine);
  bool holds = true;
  for (size_t i = 0; i < short_queries.size(); ++i) {
    const std::vector<double> beside = latencies_of(short_queries[i], session);
    fmt::print("latency of {}:", short_queries[i].name);
    for (const int percent : {50, 95}) {
      const double lone = percentile(alone[i], percent);
      const double shared = percentile(beside, percent);
      fmt::print(" p{} {:.2f} ms alone, {:.2f} ms beside a long query ({:.1f}x){}", percent, lone, shared,
                 shared / lone, percent == 50 ? ";" : "\n");
      holds = holds && shared <= most_slowdown * lone;
    }
  }
  if (long_query.state() != StatementState::running) {
    throw std::runtime_error("the long query has not lasted");
  }
  return holds;
}

}  // namespace hq::concurrency
