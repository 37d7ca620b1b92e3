#include "hq/engine.hpp"

#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <filesystem>

namespace hq {
namespace {

constexpr const char* many_rows = "select posexplode(split(space(299999), ' '))";

struct EngineFixture {
  ~EngineFixture() {
    engine.reset();
    std::filesystem::remove_all(folder);
  }

  std::string folder = std::filesystem::temp_directory_path() / ("hq-engine-" + std::to_string(getpid()));
  std::optional<Engine> engine{EngineOptions{.warehouse = folder}};
};

/// The first column, with a line break after each value.
std::string answer_of(const Session& session, std::string text) {
  Statement statement = session.submit(std::move(text));
  std::string answer;
  while (const std::optional<RowBatch> batch = statement.next()) {
    for (size_t row = 0; row < batch->rows(); ++row) {
      batch->at(row, 0).append_text(answer);
      answer += '\n';
    }
  }
  return answer;
}

size_t rows_left_in(Statement& statement) {
  size_t rows = 0;
  while (const std::optional<RowBatch> batch = statement.next()) {
    rows += batch->rows();
  }
  return rows;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(embedding, EngineFixture)

BOOST_AUTO_TEST_CASE(sessions_share_tables_but_not_temporary_ones_or_settings) {
  const Session first = engine->open_session({.user = "first"});
  const Session second = engine->open_session({.user = "second"});
  answer_of(first, "create table lasting (a int)");
  answer_of(first, "create temporary table passing (a int)");
  answer_of(first, "set colour=red");
  BOOST_TEST(answer_of(first, "show tables") == "lasting\npassing\n");
  BOOST_TEST(answer_of(second, "show tables") == "lasting\n");
  BOOST_TEST(answer_of(second, "set colour") == "colour is undefined\n");
  BOOST_TEST(answer_of(second, "select current_user()") == "second\n");
}

BOOST_AUTO_TEST_CASE(statements_run_in_the_order_of_submission) {
  const Session session = engine->open_session();
  const Statement create = session.submit("create table t (a int)");
  const Statement failing = session.submit("select nothing from t");
  const Statement insert = session.submit("insert into t values (7)");
  BOOST_TEST(answer_of(session, "select a from t") == "7\n");
  BOOST_CHECK_THROW(failing.shape(), Error);
}

BOOST_AUTO_TEST_CASE(unfetched_rows_do_not_hold_up_the_next_statement) {
  const Session session = engine->open_session();
  Statement waiting = session.submit(many_rows);
  BOOST_TEST(answer_of(session, "select 1") == "1\n");
  BOOST_TEST(rows_left_in(waiting) == 300000U);
}

BOOST_AUTO_TEST_CASE(a_cancelled_statement_fails_and_its_session_goes_on) {
  const Session session = engine->open_session();
  Statement stalled = session.submit("select transform(1) using 'sleep 600' as a");
  BOOST_TEST(!stalled.wait(std::chrono::milliseconds(20)));
  stalled.cancel();
  BOOST_CHECK_EXCEPTION(stalled.next(), Error,
                        [](const Error& error) { return error.kind() == ErrorKind::cancelled; });
  BOOST_TEST(answer_of(session, "select 1") == "1\n");
}

BOOST_AUTO_TEST_CASE(a_statement_outlives_its_session_and_engine) {
  Statement statement = engine->open_session().submit(many_rows);
  engine.reset();
  BOOST_TEST(rows_left_in(statement) == 300000U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
