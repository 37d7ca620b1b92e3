#include <cmath>

#include "tests/unit/engine_fixture.hpp"

namespace hq::embedded {

BOOST_FIXTURE_TEST_SUITE(bound_parameters, EngineFixture)

BOOST_AUTO_TEST_CASE(text_stays_a_value) {
  const Session session = engine->open_session({.variables = {{"v", "replaced"}}});
  const std::string awkward("'); drop table t; -- \\n ${v} ? \0 \xff", 34);
  BOOST_TEST(answer_of(session, "select '?', ? /* ? */ as `?` -- ?", {awkward}) == "?," + awkward + "\n");
  const Statement bytes = session.submit("select ?", {{Parameter::of(TypeKind::binary, awkward)}});
  BOOST_TEST(bytes.next()->at(0, 0).as_string() == awkward);
}

BOOST_AUTO_TEST_CASE(each_keeps_its_type) {
  const Statement statement =
      engine->open_session().submit("select ?, ?, ?, ?, ?, ?, ?, ?, ?, ?",
                                    {{nullptr, false, INT32_MIN, INT64_MIN, 0.1 + 0.2, std::nan(""),
                                      Parameter::of(TypeKind::date, "2024-02-29"),
                                      Parameter::of(TypeKind::timestamp, "2024-02-29 01:02:03.000000004"),
                                      Parameter::of(Type::decimal(30, 2), "1234567890123456789012345678.91"),
                                      Parameter::of(Type::varchar(3), "abc")}});
  std::string types;
  for (const Field& field : statement.shape().fields) {
    types += field.type.name() + " ";
  }
  BOOST_TEST(types == "void boolean int bigint double double date timestamp decimal(30,2) varchar(3) ");
  BOOST_TEST(text_of(statement) ==
             "NULL,false,-2147483648,-9223372036854775808,0.30000000000000004,NaN,2024-02-29,"
             "2024-02-29 01:02:03.000000004,1234567890123456789012345678.91,abc\n");
}

BOOST_AUTO_TEST_CASE(they_name_partitions_and_counts_but_no_positions) {
  const Session session = engine->open_session();
  session.execute("create table t (n int) partitioned by (p int, q string)");
  session.execute("insert into t partition (p = ?, q = ?) values (?), (?), (?)", {{-1, "a/b", 3, 1, 2}});
  session.execute("alter table t add partition (p = ?, q = ?)", {{10, "x"}});
  session.execute("alter table t drop partition (p > ?)", {{9}});
  BOOST_TEST(answer_of(session, "show partitions t") == "p=-1/q=a%2Fb\n");
  BOOST_TEST(answer_of(session, "select n from t where p = ? order by n limit ? offset ?", {-1, 1, 2}) ==
             "3\n");
  BOOST_TEST(answer_of(session, "select n from t order by ?, n desc", {1}) == "3\n2\n1\n");
  BOOST_TEST(answer_of(session, "select named_struct(?, ?), percentile(n, ?) from t", {"a", 1, 0.5}) ==
             "{\"a\":1},2.0\n");
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  const Session session = engine->open_session();
  const auto message = [&](const char* text, std::vector<Parameter> parameters) {
    return error_of(session.submit(text, {std::move(parameters)})).message();
  };
  BOOST_TEST(message("select ?, ?", {1}) == "The statement has 2 '?', but 1 parameter is given");
  BOOST_TEST(message("select 1", {1, 2}) == "The statement has 0 '?', but 2 parameters are given");
  BOOST_TEST(message("select 1 limit ?", {-1}).starts_with("This parameter must be an integer"));
  BOOST_TEST(message("select * from ?", {"t"}).find("'?'") != std::string::npos);
  BOOST_TEST(message("set a=?", {1}).starts_with("A parameter in a command"));
  for (const char* kept : {"create view v as select ? as a", "create temporary macro m() ?",
                           "create table d (a string default ?)"}) {
    BOOST_TEST(message(kept, {"x"}).starts_with("A parameter in text that is kept"));
  }
  BOOST_CHECK_THROW(Parameter::of(TypeKind::date, "2023-02-29"), Error);
  BOOST_CHECK_THROW(Parameter::of(TypeKind::tinyint, "128"), Error);
  BOOST_CHECK_THROW(Parameter::of(TypeKind::integer, "1.5"), Error);
  BOOST_CHECK_THROW(Parameter::of(Type::varchar(2), "abc"), Error);
  BOOST_CHECK_THROW(Parameter::of(TypeKind::decimal, "1"), Error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq::embedded
