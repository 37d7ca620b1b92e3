#include "actors/scheduler/admission.hpp"
#include "tests/unit/engine_fixture.hpp"

namespace hq::embedded {
namespace {

constexpr size_t mebibyte = 1 << 20;
constexpr const char* small_aggregate =
    "select count(distinct n) from (select explode(array(1, 2, 2)) as n) t";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(scheduling, EngineFixture)

BOOST_AUTO_TEST_CASE(grown_statements_share_what_unread_results_leave) {
  const auto pool = std::make_shared<MemoryBudget>(1000 * mebibyte);
  MemoryBudget first(SIZE_MAX, pool);
  MemoryBudget modest(50 * mebibyte, pool);
  MemoryBudget young(SIZE_MAX, pool);
  Reservation unread(std::make_shared<MemoryBudget>(SIZE_MAX, pool));
  unread.resize(400 * mebibyte);
  const std::vector<MemoryClaim> claims = {{&first, false, false}, {&modest, false, false}, {&young}};
  share_out(claims);
  BOOST_TEST(first.share() == 300 * mebibyte);
  BOOST_TEST(modest.share() == 50 * mebibyte);
  BOOST_TEST(young.share() == 200 * mebibyte);
  BOOST_TEST(fits_beside({&young}, claims));
  BOOST_TEST(!fits_beside({&young, true}, claims));
  unread.resize(800 * mebibyte);
  BOOST_TEST(!fits_beside({&young}, claims));
  BOOST_TEST(fits_beside({&young}, {}));
}

BOOST_AUTO_TEST_CASE(long_statements_leave_turns_to_others) {
  restart({.settings = {{"hq.task.slots", "1"}, {"hq.memory.limit", "1gb"}}});
  const Statement first = engine->open_session().submit(endless);
  const Statement second = engine->open_session().submit(endless);
  BOOST_TEST(comes_true(
      [&] { return std::min(first.progress().finished_stages, second.progress().finished_stages) > 0; }));
  BOOST_TEST(answer_of(engine->open_session(), small_aggregate) == "2\n");
  BOOST_TEST(engine->statistics().running_statements == 2U);
}

BOOST_AUTO_TEST_CASE(what_does_not_fit_is_queued) {
  restart({.settings = {{"hq.memory.limit", "48mb"}}});
  const Statement running = engine->open_session().submit(endless);
  BOOST_TEST(comes_true([&] { return running.progress().stages > 0; }));
  const Statement patient = engine->open_session().submit(small_aggregate);
  const Statement impatient = engine->open_session().submit(small_aggregate);
  patient.shape();
  impatient.shape();
  BOOST_TEST(comes_true([&] { return engine->statistics().queued_statements == 2; }));
  BOOST_TEST(answer_of(engine->open_session(), "show databases") == "default\n");
  impatient.cancel();
  BOOST_TEST((error_of(impatient).kind() == ErrorKind::cancelled));
  BOOST_TEST((patient.state() == StatementState::queued));
  running.cancel();
  BOOST_TEST(text_of(patient) == "2\n");
}

BOOST_AUTO_TEST_CASE(statements_that_fit_only_one_at_a_time_all_succeed) {
  restart({.settings = {{"hq.memory.limit", "128mb"}, {"hq.task.slots", "4"}}});
  const Session session = engine->open_session();
  session.execute(
      "create table wide as select i, lpad(i, 1000, '0') as s "
      "from (select posexplode(split(space(39999), ' ')) as (i, blank)) n");
  session.execute("create table sums (n bigint)");
  // A window without partitions cannot spill.
  const std::string insert =
      "insert into sums select sum(length(previous)) from (select lag(s) over (order by i) as previous from "
      "wide) t";
  std::vector<Statement> inserts;
  inserts.reserve(4);
  for (int i = 0; i < 4; ++i) {
    inserts.push_back(engine->open_session().submit(insert));
  }
  for (const Statement& statement : inserts) {
    statement.finish();
  }
  BOOST_TEST(answer_of(session, "select n, count(*) from sums group by n") == "39999000,4\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq::embedded
