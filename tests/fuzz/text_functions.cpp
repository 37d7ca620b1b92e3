#include <map>

#include "core/ascii.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/evaluator.hpp"
#include "core/text_conversion.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

/// A call of a function that takes text apart. Of its arguments, `s` is a string of the input, `d` the same
/// as a double, `m` as a decimal, `i` as an int, `n` as a bigint, `t` as a timestamp and `b` as binary.
struct FuzzedCall {
  std::string_view function;
  std::string_view arguments;
  std::string_view seed;
};

constexpr FuzzedCall fuzzed_calls[] = {
    {"get_json_object", "ss", R"({"a":[{"b":"\ud83d\ude00\n"},{"b":[1.5e3,null,{"c":true}]}]}|$.a[*].b)"},
    {"get_json_object", "ss", R"([[1,-0.0,{"k":1,"k":"x"}],[]]|$[0][2])"},
    {"parse_url", "sss", "http://me@example.com:80/a/b?k=v&x=y#top|QUERY|x"},
    {"parse_url", "ss", "file://[::1]/a/../b|HOST"},
    {"str_to_map", "sss", "a:1,b:2|,|:"},
    {"like", "ss", "a_é%z|%\\__\\%%"},
    {"regexp_replace", "sss", "x1é|(?iU)(?<n>[a-z&&[^b]])\\p{Digit}\\u00e9\\Q\\E|${n}$1\\$"},
    {"unix_timestamp", "ss", "Tue 5 Mar 24 1:02:03.4 PM +0100|E d MMM yy h:mm:ss.S a Z"},
    {"date_format", "ts", "2024-03-05 01:02:03.456|yyyy-ww'T'D EEEE k XXX G"},
    {"from_utc_timestamp", "ts", "1969-12-31 23:59:59.999999999|GMT+01:30"},
    {"printf", "ssndmt", "%-5s %,08d %+.3e %(9.2f %s %1$b|x|1234|1e-7|-12.5|2024-03-05"},
    {"format_number", "ds", "-1234.5|#,##0.00"},
    {"conv", "sii", "-ff|16|-2"},
    {"unbase64", "s", "aGk="},
    {"unhex", "s", "C3a9f"},
    {"decode", "bs", "\xFE\xFF\x30\x42|UTF-16"},
    {"sentences", "s", "One, two. Isn't it 3.5?"},
    {"translate", "sss", "aébc|éb|ü"},
    {"initcap", "s", "éa ßb"},
    {"date", "s", "2024-3-5 12:00"},
    {"interval_day_time", "s", "-1 2:3:4.5"},
    {"interval_year_month", "s", "-1-2"},
    {"concat", "dmn", "0x1.8p1d| 1.5e-20 |-9223372036854775808"},
};

Type fuzzed_type(char letter) {
  const std::map<char, Type> types = {{'s', TypeKind::string},  {'i', TypeKind::integer},
                                      {'d', TypeKind::float64}, {'m', Type::decimal(38, 10)},
                                      {'n', TypeKind::bigint},  {'t', TypeKind::timestamp},
                                      {'b', TypeKind::binary}};
  return types.at(letter);
}

}  // namespace

/// The first byte chooses the call, and `|` separates its arguments.
void fuzz_text_functions(std::string_view bytes) {
  if (bytes.empty()) {
    return;
  }
  const FuzzedCall& call = fuzzed_calls[static_cast<unsigned char>(bytes[0]) % std::size(fuzzed_calls)];
  std::vector<std::string_view> texts = split(bytes.substr(1), '|');
  texts.resize(call.arguments.size());
  const StatementContext context;
  std::vector<ExprPtr> arguments;
  for (size_t i = 0; i < texts.size(); ++i) {
    arguments.push_back(
        make_cast(make_string(std::string(texts[i])), fuzzed_type(call.arguments[i]), context));
  }
  const ExprPtr result = make_call(call.function, std::move(arguments), context);
  value_text(evaluate_constant(result, context), result->type);
}

std::vector<std::string> seeds_text_functions() {
  std::vector<std::string> seeds;
  for (const FuzzedCall& call : fuzzed_calls) {
    seeds.push_back(static_cast<char>(seeds.size()) + std::string(call.seed));
  }
  return seeds;
}

}  // namespace hq
