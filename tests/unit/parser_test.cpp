#include "parser/parser.hpp"

#include <boost/test/unit_test.hpp>
#include <map>

#include "core/error.hpp"
#include "parser/include/hq/script.hpp"
#include "parser/variables.hpp"

namespace hq {
namespace {

/// The statements of a script, each followed by `|`.
std::string statements_of(std::string_view script) {
  std::string all;
  for (const ScriptStatement& statement : split_script(script)) {
    all += statement.text + '|';
  }
  return all;
}

SubstitutedText substituted(std::string_view text) {
  const std::map<std::string_view, std::string> variables = {
      {"n", "1"}, {"t1", "visits"}, {"empty", ""}, {"indirect", "${n}0"}, {"loop", "x${loop}"}};
  return substitute_variables(text, [&](std::string_view name) {
    return variables.contains(name) ? std::optional(variables.at(name)) : std::nullopt;
  });
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) {
    all += text;
  }
  return all;
}

/// The error's message, or "parsed".
std::string outcome_of(const std::string& statement) {
  try {
    parse_statement(statement);
    return "parsed";
  } catch (const Error& error) {
    return error.message();
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(parser)

BOOST_AUTO_TEST_CASE(splits_only_at_semicolons_outside_quotes_and_comments) {
  BOOST_TEST(statements_of("select ';\"'; select `a;b`;;") == "select ';\"'|select `a;b`|");
  BOOST_TEST(statements_of("-- it's; a comment\nselect 1 /* ; */ + 2; -- done;") == "select 1 /* ; */ + 2|");
  BOOST_TEST(statements_of("select '\\';', '\\;'\r\nfrom t") == "select '\\';', ';'\nfrom t|");
  BOOST_TEST(statements_of("set name=it's;\nselect 1;") == "set name=it's|select 1|");
}

BOOST_AUTO_TEST_CASE(tells_where_each_statement_starts) {
  const std::vector<ScriptStatement> statements = split_script("select 1;\n\n  select 2");
  BOOST_REQUIRE(statements.size() == 2);
  BOOST_TEST(statements[1].line == 3U);
  BOOST_TEST(statements[1].column == 3U);
  BOOST_TEST(!statements[1].terminated);
}

BOOST_AUTO_TEST_CASE(waits_for_the_rest_of_a_statement) {
  BOOST_TEST(is_complete_script("select 1; -- why\n"));
  BOOST_TEST(!is_complete_script("select 1"));
  BOOST_TEST(!is_complete_script("select 'a;"));
}

BOOST_AUTO_TEST_CASE(substitutes_variables_as_text) {
  BOOST_TEST(substituted("${t${n}}_${indirect}${empty} '${n}'").text == "visits_10 '1'");
  BOOST_CHECK_THROW(substituted("${loop}"), Error);
}

BOOST_AUTO_TEST_CASE(reports_undefined_variables_outside_comments) {
  const SubstitutedText result = substituted("${t1} ${nope} ${nope} -- ${other}");
  BOOST_TEST(result.text == "visits ${nope} ${nope} -- ${other}");
  BOOST_REQUIRE(result.undefined.size() == 1);
  BOOST_TEST(result.undefined[0].range.offset == 6U);
  BOOST_TEST(result.written_range({7, 7}).offset == 6U);
}

BOOST_AUTO_TEST_CASE(limits_nesting) {
  const std::vector<std::array<std::string, 3>> shapes = {{"abs(", "1", ")"},
                                                          {"not ", "true", ""},
                                                          {"", "1", " + 1"},
                                                          {"(select ", "1", ")"},
                                                          {"* from (select ", "1", ") t"},
                                                          {"", "1 from t", " join t"}};
  for (const auto& [before, middle, after] : shapes) {
    const auto nested = [&](size_t depth) {
      return "select " + repeated(before, depth) + middle + repeated(after, depth);
    };
    BOOST_TEST(outcome_of(nested(400)) == "parsed");
    BOOST_TEST(outcome_of(nested(200'000)).starts_with("The statement is nested more than 1000 levels"));
  }
  BOOST_TEST(outcome_of("select " + repeated("abs(", 1000) + "1" + repeated(")", 1000)) == "parsed");
  BOOST_TEST(outcome_of("create table t (a " + repeated("array<", 5000) + "int" + repeated(">", 5000) +
                        ")") != "parsed");
}

BOOST_AUTO_TEST_CASE(takes_long_flat_lists) {
  BOOST_TEST(outcome_of("select 1 where a" + repeated(" or a", 20'000)) == "parsed");
  BOOST_TEST(outcome_of("select 1" + repeated(" union all select 1", 5000)) == "parsed");
}

BOOST_AUTO_TEST_CASE(limits_length) {
  BOOST_TEST(outcome_of("select '" + std::string(size_t{64} << 20, 'x') + "'")
                 .starts_with("The statement is longer"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
