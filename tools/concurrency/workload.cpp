#include "tools/concurrency/workload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <latch>
#include <stdexcept>
#include <thread>

namespace hq::concurrency {
namespace {

int amount_of(int id) {
  return id * 7 % 1009;
}

int64_t total_of_kind(int kind) {
  int64_t total = 0;
  for (int id = kind; id < fact_count; id += kind_count) {
    total += amount_of(id);
  }
  return total;
}

}  // namespace

void make_tables(const Session& session) {
  session.execute(
      "create table facts as select id, id % ? as kind, id * 7 % 1009 as amount "
      "from (select posexplode(split(space(?), ' ')) as (id, blank)) numbers",
      {.parameters = {kind_count, fact_count - 1}});
  session.execute("create table kinds as select distinct kind, concat('kind-', kind) as name from facts");
}

void expect_answer(const Session& session, const std::string& query, std::vector<Parameter> parameters,
                   const std::string& expected) {
  const Statement statement = session.submit(query, {.parameters = std::move(parameters)});
  std::string answer;
  while (const std::optional<RowBatch> batch = statement.next()) {
    for (size_t row = 0; row < batch->rows(); ++row) {
      for (size_t column = 0; column < batch->columns(); ++column) {
        answer += column > 0 ? "," : answer.empty() ? "" : ";";
        batch->at(row, column).append_text(answer);
      }
    }
  }
  if (answer != expected) {
    throw std::runtime_error(fmt::format("wrong answer to {}: '{}', not '{}'", query, answer, expected));
  }
}

void check_lookup(const Session& session, int number) {
  const int kind = number % kind_count;
  expect_answer(session, "select name from kinds where kind = ?", {kind}, fmt::format("kind-{}", kind));
}

void check_aggregate(const Session& session, int number) {
  const int kind = number % (kind_count - 1);
  expect_answer(session,
                "select kind, sum(amount) from facts where kind between ? and ? group by kind order by kind",
                {kind, kind + 1},
                fmt::format("{},{};{},{}", kind, total_of_kind(kind), kind + 1, total_of_kind(kind + 1)));
}

void check_join(const Session& session, int number) {
  const int kind = number % kind_count;
  expect_answer(
      session, "select count(*), sum(amount) from facts f join kinds k on f.kind = k.kind where name = ?",
      {fmt::format("kind-{}", kind)}, fmt::format("{},{}", fact_count / kind_count, total_of_kind(kind)));
}

int run_clients(int count, const std::function<void(int)>& client) {
  std::atomic<int> failures = 0;
  std::latch start(count);
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int number = 0; number < count; ++number) {
    threads.emplace_back([&, number] {
      start.arrive_and_wait();
      try {
        client(number);
      } catch (const std::exception& problem) {
        fmt::print(stderr, "client {}: {}\n", number, problem.what());
        ++failures;
      }
    });
  }
  threads.clear();
  return failures;
}

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double percentile(std::vector<double> values, int percent) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[(values.size() - 1) * percent / 100];
}

}  // namespace hq::concurrency
