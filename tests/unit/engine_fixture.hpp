#pragma once

#include <boost/test/unit_test.hpp>
#include <optional>
#include <string>
#include <thread>

#include "hq/engine.hpp"
#include "tests/unit/scratch_folder.hpp"

// For tests that use hq as a service does.
namespace hq::embedded {

inline constexpr const char* many_rows = "select posexplode(split(space(299999), ' '))";
/// It holds a slot and a share of memory, and would take days.
inline constexpr const char* endless =
    "with n as (select posexplode(split(space(99999), ' ')) as (i, blank)) "
    "select max(hash(a.i, b.i, c.i)) from n a, n b, n c";

struct EngineFixture {
  void restart(EngineOptions options) {
    engine.reset();
    options.warehouse = folder.path();
    engine.emplace(options);
  }

  ScratchFolder folder;
  std::optional<Engine> engine{EngineOptions{.warehouse = folder.path()}};
};

/// With a comma between cells, and a line break after each row.
inline std::string text_of(const Statement& statement) {
  std::string text;
  while (const std::optional<RowBatch> batch = statement.next()) {
    for (size_t row = 0; row < batch->rows(); ++row) {
      for (size_t column = 0; column < batch->columns(); ++column) {
        text += batch->at(row, column).text() + (column + 1 < batch->columns() ? "," : "\n");
      }
    }
  }
  return text;
}

inline std::string answer_of(const Session& session, std::string text,
                             std::vector<Parameter> parameters = {}) {
  return text_of(session.submit(std::move(text), {.parameters = std::move(parameters)}));
}

inline Error error_of(const Statement& statement) {
  try {
    statement.finish();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("no error from " + statement.info().text);
}

/// Waits for what another thread brings about.
template <class Condition>
bool comes_true(Condition condition) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

}  // namespace hq::embedded
