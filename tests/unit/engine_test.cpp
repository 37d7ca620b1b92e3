#include <future>

#include "tests/unit/engine_fixture.hpp"

namespace hq::embedded {
namespace {

using namespace std::chrono_literals;

size_t rows_left_in(const Statement& statement) {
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
  first.execute("create table lasting (a int)");
  first.execute("create temporary table passing (a int)");
  first.execute("set colour=red");
  BOOST_TEST(answer_of(first, "show tables") == "lasting\npassing\n");
  BOOST_TEST(answer_of(second, "show tables") == "lasting\n");
  BOOST_TEST(answer_of(second, "set colour") == "colour is undefined\n");
  BOOST_TEST(answer_of(second, "select current_user()") == "second\n");
}

BOOST_AUTO_TEST_CASE(a_session_starts_as_its_options_say) {
  engine->open_session().execute("create database shop");
  const Session session =
      engine->open_session({.database = "Shop", .settings = {{"colour", "red"}}, .variables = {{"n", "7"}}});
  session.execute("set colour=blue");
  session.execute("reset");
  const std::string query = "select current_database(), '${hiveconf:colour}', ${n}";
  BOOST_TEST(text_of(session.submit(query, {.settings = {{"colour", "green"}}})) == "shop,green,7\n");
  BOOST_TEST(answer_of(session, query) == "shop,red,7\n");
  BOOST_CHECK_THROW(engine->open_session({.database = "nowhere"}), Error);
  BOOST_CHECK_THROW(engine->open_session({.settings = {{"hq.batch.rows", "0"}}}), Error);
  BOOST_CHECK_THROW(engine->open_session({.settings = {{"hive.security.command.whitelist", "set"}}}), Error);
  BOOST_TEST(engine->statistics().sessions == 1U);
}

BOOST_AUTO_TEST_CASE(statements_run_in_the_order_of_submission) {
  const Session session = engine->open_session();
  const Statement create = session.submit("create table t (a int)");
  const Statement failing = session.submit("select nothing from t");
  const Statement insert = session.submit("insert into t values (7)");
  BOOST_TEST(answer_of(session, "select a from t") == "7\n");
  BOOST_CHECK_THROW(failing.shape(), Error);
}

BOOST_AUTO_TEST_CASE(errors_have_hives_number_and_state_and_a_place) {
  const Session session = engine->open_session();
  const Error missing = error_of(session.submit("select 1 from nowhere"));
  BOOST_TEST(missing.number() == 10001);
  BOOST_TEST(missing.sql_state() == "42S02");
  BOOST_TEST(missing.position()->offset == 14U);
  BOOST_TEST(error_of(session.submit("selec 1")).sql_state() == "42000");
  BOOST_TEST(error_of(session.submit("select assert_true(rand() > 2)")).sql_state() == "08S01");
}

BOOST_AUTO_TEST_CASE(cells_are_typed) {
  const Statement statement =
      engine->open_session({.settings = {{"hive.local.time.zone", "Asia/Tokyo"}}})
          .submit(
              "select true, 7Y, cast(1.5 + 0 * rand() as decimal(20,2)), cast('ab' as char(4)), "
              "date '1970-01-03', cast(null as int), "
              "map('k', array(1, null)), create_union(1, 2, 'u'), timestamplocaltz "
              "'1970-01-01 00:00:01 UTC'");
  BOOST_TEST(statement.shape().fields[2].type.name() == "decimal(20,2)");
  const RowBatch batch = statement.next().value();
  BOOST_TEST(batch.at(0, 0).as_bool());
  BOOST_TEST(batch.at(0, 1).as_int64() == 7);
  BOOST_TEST((batch.at(0, 2).as_int128() == 150));
  BOOST_TEST(batch.at(0, 2).as_double() == 1.5);
  BOOST_TEST(batch.at(0, 3).as_string() == "ab");
  BOOST_TEST(batch.at(0, 4).as_int64() == 2);
  BOOST_TEST(batch.at(0, 5).is_null());
  BOOST_TEST(batch.at(0, 6)[0][0].as_string() == "k");
  BOOST_TEST(batch.at(0, 6)[0][1].size() == 2U);
  BOOST_TEST(batch.at(0, 6).text() == R"({"k":[1,null]})");
  BOOST_TEST(batch.at(0, 7)[1].as_string() == "u");
  BOOST_TEST((batch.at(0, 8).as_int128() == 1'000'000'000));
  BOOST_TEST(batch.at(0, 8).text() == "1970-01-01 09:00:01.0 Asia/Tokyo");
  BOOST_CHECK_THROW(batch.at(0, 1).as_string(), Error);
  BOOST_CHECK_THROW(batch.at(0, 5).as_int64(), Error);
  BOOST_CHECK_THROW(batch.at(0, 6)[1], Error);
  BOOST_CHECK_THROW(batch.at(1, 0), Error);
}

BOOST_AUTO_TEST_CASE(unread_rows_hold_up_their_statement_but_not_the_next) {
  const Session session = engine->open_session();
  const Statement waiting = session.submit(many_rows);
  BOOST_TEST(answer_of(session, "select 1") == "1\n");
  std::this_thread::sleep_for(50ms);
  BOOST_TEST((waiting.state() == StatementState::fetching));
  BOOST_TEST(waiting.info().rows < 50000U);
  BOOST_TEST(rows_left_in(waiting) == 300000U);
  BOOST_TEST((waiting.state() == StatementState::succeeded));
}

BOOST_AUTO_TEST_CASE(a_cancelled_statement_fails_and_its_session_goes_on) {
  const Session session = engine->open_session();
  const Statement stalled = session.submit("select transform(1) using 'sleep 600' as a");
  BOOST_TEST(!stalled.wait(20ms));
  engine->statements().at(0).cancel();
  BOOST_TEST(error_of(stalled).sql_state() == "HY008");
  BOOST_TEST((stalled.state() == StatementState::cancelled));
  BOOST_TEST(answer_of(session, "select 1") == "1\n");
}

BOOST_AUTO_TEST_CASE(a_statement_that_waits_for_its_turn_can_be_cancelled_and_time_out) {
  const Session session = engine->open_session();
  const Statement first = session.submit(endless);
  const Statement cancelled = session.submit("create table a (n int)");
  const Statement late = session.submit("create table b (n int)", {.timeout = 20ms});
  BOOST_TEST((cancelled.state() == StatementState::queued));
  cancelled.cancel();
  BOOST_TEST((error_of(cancelled).kind() == ErrorKind::cancelled));
  BOOST_TEST(error_of(late).sql_state() == "HYT00");
  BOOST_TEST(comes_true([&] { return first.progress().splits > 0; }));
  first.cancel();
  BOOST_TEST(answer_of(session, "show tables") == "");
}

BOOST_AUTO_TEST_CASE(the_time_out_may_be_a_setting) {
  const Session session = engine->open_session({.settings = {{"hive.query.timeout.seconds", "50ms"}}});
  BOOST_TEST(error_of(session.submit(endless)).message() == "Query timed out after 0.05 seconds");
  BOOST_CHECK_THROW(engine->open_session({.settings = {{"hive.query.timeout.seconds", "soon"}}}), Error);
}

BOOST_AUTO_TEST_CASE(a_dropped_statement_is_cancelled_and_frees_its_memory) {
  std::optional<Statement> statement = engine->open_session().submit(endless);
  const StatementMonitor monitor = *statement;
  BOOST_TEST(comes_true([&] { return engine->statistics().memory_used > 0; }));
  statement.reset();
  BOOST_TEST(comes_true([&] { return engine->statistics().memory_used == 0; }));
  engine.reset();
  BOOST_TEST((monitor.state() == StatementState::cancelled));
}

BOOST_AUTO_TEST_CASE(a_statement_outlives_its_session_and_engine_and_a_batch_all_three) {
  std::optional<Statement> statement = engine->open_session().submit(many_rows);
  engine.reset();
  const RowBatch first = statement->next().value();
  BOOST_TEST(first.rows() + rows_left_in(*statement) == 300000U);
  statement.reset();
  BOOST_TEST(first.at(1, 0).as_int64() == 1);
}

BOOST_AUTO_TEST_CASE(the_last_handle_may_go_on_a_thread_of_the_engine) {
  const auto witness = std::make_shared<int>();
  restart({.hooks = {{.after = [witness](const StatementMonitor&) {}}}});
  std::optional<Statement> statement = engine->open_session().submit(endless);
  const StatementMonitor monitor = *statement;
  statement->when_ready([held = *statement] {});
  statement.reset();
  engine.reset();
  monitor.cancel();
  BOOST_TEST(comes_true([&] { return witness.use_count() == 1; }));
}

BOOST_AUTO_TEST_CASE(hooks_see_every_statement_and_may_refuse_it) {
  std::string log;
  const auto before = [&](const StatementMonitor& statement) {
    log += "before " + statement.info().user + ";";
    if (statement.info().text.starts_with("drop")) {
      throw Error(ErrorKind::denied, "Not today");
    }
  };
  const auto after = [&](const StatementMonitor& statement) {
    const StatementInfo info = statement.info();
    log += (info.error ? info.error->message() : std::to_string(info.rows)) + "\n";
    throw std::runtime_error("dropped");
  };
  restart({.hooks = {{before, after}}});
  const Session session = engine->open_session({.user = "ada"});
  session.execute("create table t (a int)");
  BOOST_TEST((error_of(session.submit("drop table t")).kind() == ErrorKind::denied));
  BOOST_TEST(answer_of(session, "show tables") == "t\n");
  BOOST_TEST(log == "before ada;0\nbefore ada;Not today\nbefore ada;1\n");
  const EngineStatistics statistics = engine->statistics();
  BOOST_TEST(statistics.succeeded_statements == 2U);
  BOOST_TEST(statistics.failed_statements == 1U);
  BOOST_TEST(statistics.running_statements + statistics.queued_statements == 0U);
}

BOOST_AUTO_TEST_CASE(a_statement_is_listed_until_its_hooks_have_seen_its_end) {
  size_t listed = 0;
  restart({.hooks = {{.after = [&](const StatementMonitor&) { listed = engine->statements().size(); }}}});
  engine->open_session().execute("select 1");
  BOOST_TEST(listed == 1U);
  BOOST_TEST(engine->statements().empty());
}

BOOST_AUTO_TEST_CASE(one_session_takes_statements_from_many_threads) {
  const Session session = engine->open_session();
  std::vector<std::future<std::string>> answers(16);
  for (int i = 0; i < 16; ++i) {
    answers[i] = std::async(std::launch::async, [&, i] { return answer_of(session, "select ? * 2", {i}); });
  }
  for (int i = 0; i < 16; ++i) {
    BOOST_TEST(answers[i].get() == std::to_string(2 * i) + "\n");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq::embedded
