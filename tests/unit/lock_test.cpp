#include <atomic>
#include <boost/test/unit_test.hpp>
#include <future>
#include <thread>

#include "actors/metastore/lock_queue.hpp"
#include "hq/engine.hpp"
#include "tests/faults/faulty_file_system.hpp"
#include "tests/unit/scratch_folder.hpp"

namespace hq {
namespace {

using namespace std::chrono_literals;

/// Each row's first cell, and a space.
std::string first_cells(const Statement& statement) {
  std::string text;
  while (const std::optional<RowBatch> batch = statement.next()) {
    for (size_t row = 0; row < batch->rows(); ++row) {
      text += batch->at(row, 0).text() + " ";
    }
  }
  return text;
}

std::string lock_failure_of(const Statement& statement) {
  try {
    statement.finish();
    return "";
  } catch (const Error& error) {
    return error.message();
  }
}

/// Sessions of one engine, which has a single slot: a statement that waited in it would stop all others.
struct SharedWarehouse {
  SharedWarehouse() {
    ann.execute("create table t (n int)");
    ann.execute("insert into t values (1), (2)");
  }

  void await_waiters(size_t count) const {
    const Session watcher = engine.open_session();
    for (size_t waiting = 0; waiting < count; std::this_thread::sleep_for(2ms)) {
      const Statement locks = watcher.submit("show locks extended");
      waiting = 0;
      while (const std::optional<RowBatch> batch = locks.next()) {
        for (size_t row = 0; row < batch->rows(); ++row) {
          waiting += batch->at(row, 2).text() == "WAITING" ? 1 : 0;
        }
      }
    }
  }

  /// A query of the table `long_t`, of 100 rows, that has more batches than are fetched ahead.
  Statement open_cursor(const Session& session) const {
    session.execute(
        "create table long_t as select pos from (select posexplode(split(space(49), ' '))) numbers");
    session.execute("insert into long_t select pos + 50 from long_t");
    Statement cursor = session.submit("select * from long_t", {.settings = {{"hq.batch.rows", "1"}}});
    cursor.shape();
    return cursor;
  }

  ScratchFolder folder;
  Engine engine{{.warehouse = folder.path(),
                 .settings = {{"hq.task.slots", "1"}, {"hive.exec.dynamic.partition.mode", "nonstrict"}}}};
  Session ann = engine.open_session({.user = "ann"});
  Session bob = engine.open_session({.user = "bob"});
};

QueuedClaim claim_for(const std::string& session, const std::string& path, LockMode mode) {
  const LockClaim::Kind kind = mode >= LockMode::listing ? LockClaim::Kind::turn : LockClaim::Kind::statement;
  return {{.kind = kind, .locks = {{path, mode}}, .session_id = session, .statement_id = session}};
}

std::string sessions_granted(LockQueue& queue) {
  grant_claims(queue);
  std::string sessions;
  for (const LockClaim& claim : queue) {
    sessions += claim.granted ? claim.session_id : "";
  }
  return sessions;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(locks)

BOOST_AUTO_TEST_CASE(modes_conflict_as_documented) {
  using enum LockMode;
  std::string table;
  for (const LockMode held : {read, shared, append, rewrite, exclusive}) {
    for (const LockMode wanted : {read, shared, append, rewrite, exclusive}) {
      table += claims_conflict(claim_for("a", "d/t/", held), claim_for("b", "d/t/k=1/", wanted)) ? "x" : ".";
      BOOST_TEST(!claims_conflict(claim_for("a", "d/t/k=1/", held), claim_for("b", "d/t/k=10/", wanted)));
    }
    table += " ";
  }
  BOOST_TEST(table == "....x ..xxx .x.xx .xxxx xxxxx ");
}

BOOST_AUTO_TEST_CASE(nobody_passes_an_earlier_claim_that_it_would_hold_up) {
  using enum LockMode;
  LockQueue queue = {claim_for("a", "d/t/", read), claim_for("b", "d/t/", exclusive),
                     claim_for("c", "d/t/", read), claim_for("d", "d/u/", read)};
  BOOST_TEST(sessions_granted(queue) == "ad");
  queue.erase(queue.begin());
  BOOST_TEST(sessions_granted(queue) == "bd");

  queue = {claim_for("a", "d/t/", commit), claim_for("b", "d/t/", listing), claim_for("c", "d/t/", commit),
           claim_for("d", "d/u/", listing)};
  BOOST_TEST(sessions_granted(queue) == "ad");
  queue.erase(queue.begin());
  BOOST_TEST(sessions_granted(queue) == "bd");
}

BOOST_FIXTURE_TEST_CASE(waiting_statements_hold_no_thread_and_can_be_cancelled, SharedWarehouse) {
  ann.execute("lock table t exclusive");
  std::vector<Statement> waiting;
  std::vector<Session> sessions;
  for (int count = 0; count < 20; ++count) {
    waiting.push_back(sessions.emplace_back(engine.open_session()).submit("select sum(n) from t"));
  }
  await_waiters(waiting.size());
  waiting.back().cancel();
  BOOST_TEST(lock_failure_of(waiting.back()) == cancelled_error().message());
  waiting.pop_back();
  ann.execute("insert into t values (4)");
  ann.execute("unlock table t");
  for (const Statement& statement : waiting) {
    BOOST_TEST(first_cells(statement) == "7 ");
  }
}

BOOST_FIXTURE_TEST_CASE(a_statement_that_has_waited_sees_the_table_as_it_is_then, SharedWarehouse) {
  ann.execute("lock table t exclusive");
  const Statement reader = bob.submit("select * from t");
  await_waiters(1);
  ann.execute("drop table t");
  ann.execute("create table t (s string) partitioned by (day int)");
  ann.execute("insert into t partition (day=1) values ('new')");
  ann.execute("unlock table t");
  BOOST_TEST(first_cells(reader) == "new ");
}

BOOST_FIXTURE_TEST_CASE(an_open_query_lets_appends_pass_and_holds_up_an_overwrite, SharedWarehouse) {
  const Statement cursor = open_cursor(ann);
  bob.execute("insert into long_t values (1000)");
  const Statement overwrite = bob.submit("insert overwrite table long_t values (-1)");
  await_waiters(1);
  BOOST_TEST(first_cells(ann.submit("select count(*) from long_t")) == "101 ");
  const std::string rows = first_cells(cursor);
  BOOST_TEST(std::ranges::count(rows, ' ') == 100);
  BOOST_TEST(rows.ends_with(" 98 99 "));
  overwrite.finish();
  BOOST_TEST(first_cells(ann.submit("select * from long_t")) == "-1 ");
}

BOOST_FIXTURE_TEST_CASE(a_session_does_not_wait_for_its_own_open_query, SharedWarehouse) {
  const Statement cursor = open_cursor(ann);
  BOOST_TEST(lock_failure_of(ann.submit("drop table long_t")).find("an earlier query of this session") !=
             std::string::npos);
  cursor.cancel();
  lock_failure_of(cursor);
  ann.execute("drop table long_t");
}

BOOST_FIXTURE_TEST_CASE(a_deadlock_fails_one_statement, SharedWarehouse) {
  ann.execute("create table u (n int)");
  ann.execute("lock table t exclusive");
  bob.execute("lock table u exclusive");
  const std::array statements = {ann.submit("select * from u"), bob.submit("select * from t")};
  while (!statements[0].wait(5ms) && !statements[1].wait(5ms)) {
  }
  const size_t victim = statements[0].wait(0ms) ? 0 : 1;
  BOOST_TEST(lock_failure_of(statements.at(victim)).starts_with("Waiting for a lock would be a deadlock"));
  (victim == 0 ? ann : bob).execute(victim == 0 ? "unlock table t" : "unlock table u");
  BOOST_TEST(lock_failure_of(statements.at(1 - victim)) == "");
}

BOOST_FIXTURE_TEST_CASE(a_session_that_ends_releases_its_locks, SharedWarehouse) {
  engine.open_session().execute("lock table t exclusive");
  BOOST_TEST(first_cells(bob.submit("select count(*) from t")) == "2 ");
}

BOOST_FIXTURE_TEST_CASE(sessions_of_two_engines_lose_nothing_and_see_nothing_torn, SharedWarehouse) {
  constexpr int rounds = 12;
  ann.execute("create table a (n int) partitioned by (day int)");
  ann.execute("create table b (n int)");
  const Engine other(
      {.warehouse = folder.path(), .settings = {{"hive.exec.dynamic.partition.mode", "nonstrict"}}});
  const std::string into_both = " insert into a partition (day) select n, n * # insert into b select n";
  const std::string check =
      "select assert_true(x.rows = y.rows and nvl(x.total, 0) = 0) "
      "from (select count(*) `rows`, sum(n) total from a) x, (select count(*) `rows` from b) y";
  const std::vector<std::string> statements = {
      "from (select explode(array(-1, 1)) n) s" + into_both,
      "from (select explode(array(-2, 2)) n) s" + into_both,
      // Each of these reads the table that the other overwrites.
      "insert overwrite table a partition (day) select * from a where (select count(*) from b) >= 0",
      "insert overwrite table b select * from b where (select count(*) from a) >= 0", check};
  std::vector<std::future<void>> clients;
  for (const Engine* owner : {&std::as_const(engine), &other}) {
    for (const std::string& statement : statements) {
      clients.push_back(std::async(std::launch::async, [session = owner->open_session(), statement] {
        for (int round = 1; round <= rounds; ++round) {
          std::string text = statement;
          const size_t mark = text.find('#');
          session.execute(mark == std::string::npos ? text : text.replace(mark, 1, std::to_string(round)));
        }
      }));
    }
  }
  for (std::future<void>& client : clients) {
    client.get();
  }
  BOOST_TEST(first_cells(ann.submit("select count(*) from a")) == std::to_string(8 * rounds) + " ");
  BOOST_TEST(first_cells(ann.submit("select count(*) from b")) == std::to_string(8 * rounds) + " ");
}

BOOST_FIXTURE_TEST_CASE(a_read_that_fails_once_gives_each_row_once, SharedWarehouse) {
  // Several read buffers long, so that it also fails after rows have been fetched.
  ann.execute(
      "create table wide as select pos, space(20000) from (select posexplode(split(space(199), ' '))) n");
  ann.execute("insert into wide select pos + 200, '' from wide");
  const std::string rows = first_cells(ann.submit("select pos from wide"));
  int step = 0;
  for (bool has_struck = true; has_struck; ++step) {
    FaultyFileSystem files(Fault::io_error, step);
    BOOST_TEST(first_cells(ann.submit("select pos from wide")) == rows);
    has_struck = files.has_struck();
  }
  BOOST_TEST(step > 6);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
