#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>

#include "tools/concurrency/parts.hpp"
#include "tools/concurrency/workload.hpp"

namespace hq::concurrency {
namespace {

// Few, so that clients overwrite each other's.
constexpr int shelf_count = 8;

/// One session, which knows what each of its queries must answer whatever the others do.
class MixedClient {
 public:
  MixedClient(const Engine& engine, int number)
      : session_(engine.open_session({.user = fmt::format("client{}", number)})),
        number_(number),
        random_(number) {
    session_.execute(fmt::format("set hivevar:me={}", number));
    session_.execute("create temporary table notes (n int)");
  }

  /// Each kind of work once, in a random order.
  void run_round() {
    std::array steps = {&MixedClient::read_fixed_tables, &MixedClient::append,
                        &MixedClient::read_ledger,       &MixedClient::overwrite,
                        &MixedClient::read_shelves,      &MixedClient::use_own_state};
    std::ranges::shuffle(steps, random_);
    for (const auto step : steps) {
      (this->*step)();
    }
  }

 private:
  int any_number() { return static_cast<int>(random_() % 1000); }

  void read_fixed_tables() {
    check_lookup(session_, any_number());
    check_aggregate(session_, any_number());
    check_join(session_, any_number());
  }

  /// The two rows go to different partitions, so half an insert shows as a sum that is not zero.
  void append() {
    const int amount = 1 + any_number();
    session_.execute("insert into ledger partition (side) values (?, ?, 'credit'), (?, ?, 'debit')",
                     {.parameters = {number_, amount, number_, -amount}});
    credited_ += amount;
  }

  void read_ledger() {
    expect_answer(
        session_,
        "select nvl(sum(amount), 0), nvl(sum(if(client = ? and side = 'credit', amount, 0)), 0) from ledger",
        {number_}, fmt::format("0,{}", credited_));
  }

  void overwrite() {
    session_.execute("insert overwrite table shelves partition (shelf = ?) select kind, ? from kinds",
                     {.parameters = {any_number() % shelf_count, any_number()}});
  }

  /// Every shelf is whole, and of one version.
  void read_shelves() {
    expect_answer(session_,
                  "select count(*), min(items), max(items), max(spread) from (select count(*) as items, "
                  "max(version) - min(version) as spread from shelves group by shelf) s",
                  {}, fmt::format("{0},{1},{1},0", shelf_count, kind_count));
  }

  void use_own_state() {
    session_.execute("insert into notes values (${me})");
    expect_answer(session_, "select count(*), min(n), max(n), current_user() from notes", {},
                  fmt::format("{0},{1},{1},client{1}", ++notes_, number_));
  }

  Session session_;
  int number_;
  std::mt19937 random_;
  int64_t credited_ = 0;
  int notes_ = 0;
};

}  // namespace

bool run_mixed_load(const Engine& engine, int clients, int rounds) {
  const Session session = engine.open_session();
  session.execute("create table ledger (client int, amount int) partitioned by (side string)");
  session.execute("create table shelves (item int, version int) partitioned by (shelf int)");
  session.execute(
      "insert into shelves partition (shelf) select a.kind, 0, b.kind from kinds a, kinds b where b.kind < ?",
      {.parameters = {shelf_count}});

  const uint64_t statements_before = engine.statistics().succeeded_statements;
  int failures = 0;
  const double milliseconds = milliseconds_of([&] {
    failures = run_clients(clients, [&](int number) {
      MixedClient client(engine, number);
      for (int round = 0; round < rounds; ++round) {
        client.run_round();
      }
    });
  });
  const uint64_t statements = engine.statistics().succeeded_statements - statements_before;
  fmt::print(
      "mixed load: {} clients, {} statements of which {} write, {:.1f} s, {} errors or wrong answers\n",
      clients, statements, 3 * clients * rounds, milliseconds / 1000, failures);
  if (failures == 0) {
    expect_answer(session, "select count(*), count(distinct client), sum(amount) from ledger", {},
                  fmt::format("{},{},0", 2 * clients * rounds, clients));
  }
  return failures == 0;
}

}  // namespace hq::concurrency
