#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "tools/concurrency/parts.hpp"
#include "tools/concurrency/workload.hpp"

namespace hq::concurrency {
namespace {

constexpr int memory_clients = 4;
constexpr int statements_a_session = 250;
constexpr int memory_samples = 10;
// Over 80,000 statements this is 50 bytes each.
constexpr double most_growth_mebibytes = 4;

double resident_mebibytes() {
  size_t size = 0;
  size_t resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return static_cast<double>(resident * sysconf(_SC_PAGESIZE)) / (1 << 20);
}

ptrdiff_t entries_in(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator());
}

void check_failure(const Session& session, int number) {
  try {
    session.execute(fmt::format("select missing{} from kinds", number));
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::semantic) {
      return;
    }
  }
  throw std::runtime_error("a missing column was not reported");
}

/// Queries, with a command, an error, a dropped statement and a time-out that is never due among them.
void run_one_of_many(const Session& session, int number) {
  switch (number % 10) {
    case 0:
      return check_aggregate(session, number);
    case 1:
      return check_failure(session, number);
    case 2:
      return session.execute(fmt::format("set hivevar:last={}", number));
    case 3:
      return session.execute("describe facts", {.timeout = std::chrono::hours(1)});
    case 4:
      return static_cast<void>(session.submit("select * from facts").shape());
    case 5:
      return expect_answer(session, fmt::format("select '{0}' rlike '^{0}$'", number), {}, "true");
    default:
      return check_lookup(session, number);
  }
}

void run_short_session(const Engine& engine, int first_number) {
  const Session session = engine.open_session();
  session.execute("create temporary table passing as select * from kinds");
  session.execute("insert overwrite table copies select * from passing");
  for (int number = 2; number < statements_a_session; ++number) {
    run_one_of_many(session, first_number + number);
  }
}

}  // namespace

bool run_memory(const Engine& engine, int statements) {
  engine.open_session().execute("create table copies like kinds");
  const int sessions = std::max(1, statements / memory_samples / memory_clients / statements_a_session);
  const int statements_a_sample = sessions * memory_clients * statements_a_session;
  std::vector<double> resident;
  int failures = 0;
  const double milliseconds = milliseconds_of([&] {
    for (int sample = 0; sample < memory_samples; ++sample) {
      failures += run_clients(memory_clients, [&](int client) {
        for (int session = 0; session < sessions; ++session) {
          run_short_session(
              engine, sample * statements_a_sample + (client * sessions + session) * statements_a_session);
        }
      });
      resident.push_back(resident_mebibytes());
    }
  });
  fmt::print("memory: {} statements, {:.1f} s; resident MiB after each tenth:",
             memory_samples * statements_a_sample, milliseconds / 1000);
  for (const double mebibytes : resident) {
    fmt::print(" {:.1f}", mebibytes);
  }
  fmt::print("; at the end {} threads and {} open files\n", entries_in("/proc/self/task"),
             entries_in("/proc/self/fd"));
  // The first fifth warms the allocator up.
  return failures == 0 && resident.back() <= resident[1] + most_growth_mebibytes;
}

}  // namespace hq::concurrency
