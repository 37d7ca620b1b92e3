#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "hq/engine.hpp"

// What the parts of the benchmark share: tables whose rows follow a rule, and ways to check answers.
namespace hq::concurrency {

inline constexpr int fact_count = 20000;
inline constexpr int kind_count = 100;

/// `facts (id, kind, amount)` and `kinds (kind, name)`.
void make_tables(const Session& session);

/// Throws unless the answer is `expected`: rows that are joined by `;`, of cells that are joined by `,`.
void expect_answer(const Session& session, const std::string& query, std::vector<Parameter> parameters,
                   const std::string& expected);

/// Queries whose answers are worked out here. `number` varies their parameters.
void check_lookup(const Session& session, int number);
void check_aggregate(const Session& session, int number);
void check_join(const Session& session, int number);

/// Calls `client` on a thread for each number, prints what they throw, and returns how many did.
int run_clients(int count, const std::function<void(int)>& client);

double milliseconds_of(const std::function<void()>& work);
double percentile(std::vector<double> values, int percent);

}  // namespace hq::concurrency
