// java.lang.Math, the classes of boxed numbers, and Hive's own Timestamp.
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/functions/java/methods.hpp"
#include "core/functions/math/families.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

constexpr std::string_view math_class = "java.lang.Math";

int radix_of(JavaArguments arguments) {
  return arguments.size() == 2 ? static_cast<int>(arguments[1].as_int64()) : 10;
}

bool is_radix(int radix) {
  return radix >= 2 && radix <= 36;
}

template <class Integer>
Value parsed_integer(JavaArguments arguments) {
  std::string_view text = arguments[0].as_string();
  text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  Integer value = 0;
  if (!is_radix(radix_of(arguments))) {
    return {};
  }
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), value, radix_of(arguments));
  return error == std::errc() && end == text.data() + text.size() ? Value(int64_t{value}) : Value();
}

template <class Integer>
Value integer_text(Integer value, int radix) {
  std::array<char, 65> text{};
  return Value(std::string(
      text.data(),
      std::to_chars(text.data(), text.data() + text.size(), value, is_radix(radix) ? radix : 10).ptr));
}

template <class Unsigned, int Radix>
Value unsigned_text(JavaArguments arguments) {
  return integer_text(static_cast<Unsigned>(arguments[0].as_int64()), Radix);
}

Value first_argument(JavaArguments arguments) {
  return arguments[0];
}

Value greater_argument(JavaArguments arguments) {
  return std::max(arguments[0], arguments[1]);
}

Value lesser_argument(JavaArguments arguments) {
  return std::min(arguments[0], arguments[1]);
}

template <class Integer>
void add_boxed_integer(std::vector<JavaMethod>& methods, std::string_view owner, std::string_view parse,
                       const Type& type) {
  using Unsigned = std::make_unsigned_t<Integer>;
  const Type text = TypeKind::string;
  const Type radix = TypeKind::integer;
  const auto to_string = [](JavaArguments a) { return integer_text(a[0].as_int64(), radix_of(a)); };
  methods.insert(methods.end(),
                 {
                     {owner, parse, {text}, type, parsed_integer<Integer>},
                     {owner, parse, {text, radix}, type, parsed_integer<Integer>},
                     {owner, "valueOf", {text}, type, parsed_integer<Integer>},
                     {owner, "valueOf", {text, radix}, type, parsed_integer<Integer>},
                     {owner, "valueOf", {type}, type, first_argument},
                     {owner, "toString", {type}, text, to_string},
                     {owner, "toString", {type, radix}, text, to_string},
                     {owner, "toBinaryString", {type}, text, unsigned_text<Unsigned, 2>},
                     {owner, "toOctalString", {type}, text, unsigned_text<Unsigned, 8>},
                     {owner, "toHexString", {type}, text, unsigned_text<Unsigned, 16>},
                     {owner, "toUnsignedString", {type}, text, unsigned_text<Unsigned, 10>},
                     {owner,
                      "bitCount",
                      {type},
                      radix,
                      [](JavaArguments a) {
                        return Value(int64_t{std::popcount(static_cast<Unsigned>(a[0].as_int64()))});
                      }},
                     {owner, "max", {type, type}, type, greater_argument},
                     {owner, "min", {type, type}, type, lesser_argument},
                     {math_class, "max", {type, type}, type, greater_argument},
                     {math_class, "min", {type, type}, type, lesser_argument},
                     {math_class, "abs", {type}, type, nullptr, "abs"},
                     {math_class, "floorMod", {type, type}, type, nullptr, "pmod"},
                 });
}

template <double (*Function)(double)>
Value real_result(JavaArguments arguments) {
  return Value(Function(arguments[0].as_double()));
}

template <double (*Function)(double, double)>
Value real_result(JavaArguments arguments) {
  return Value(Function(arguments[0].as_double(), arguments[1].as_double()));
}

/// A half goes up, also for negative numbers.
Value math_round(JavaArguments arguments) {
  const double x = arguments[0].as_double();
  return Value(java_long(x - std::floor(x) >= 0.5 ? std::ceil(x) : std::floor(x)));
}

Value parsed_double(JavaArguments arguments) {
  const std::optional<double> value = parse_double(arguments[0].as_string());
  return value ? Value(*value) : Value();
}

void add_real_methods(std::vector<JavaMethod>& methods) {
  const Type real = TypeKind::float64;
  const Type text = TypeKind::string;
  for (const std::string_view name : {"abs", "sin", "cos", "tan", "atan", "exp", "cbrt"}) {
    methods.push_back({math_class, name, {real}, real, nullptr, name});
  }
  methods.insert(methods.end(), {
                                    {math_class, "random", {}, real, nullptr, "rand"},
                                    {math_class, "toDegrees", {real}, real, nullptr, "degrees"},
                                    {math_class, "toRadians", {real}, real, nullptr, "radians"},
                                    {math_class, "signum", {real}, real, nullptr, "sign"},
                                    {math_class, "asin", {real}, real, real_result<asin>},
                                    {math_class, "acos", {real}, real, real_result<acos>},
                                    {math_class, "sqrt", {real}, real, real_result<sqrt>},
                                    {math_class, "log", {real}, real, real_result<log>},
                                    {math_class, "log10", {real}, real, real_result<log10>},
                                    {math_class, "log1p", {real}, real, real_result<log1p>},
                                    {math_class, "expm1", {real}, real, real_result<expm1>},
                                    {math_class, "sinh", {real}, real, real_result<sinh>},
                                    {math_class, "cosh", {real}, real, real_result<cosh>},
                                    {math_class, "tanh", {real}, real, real_result<tanh>},
                                    {math_class, "floor", {real}, real, real_result<floor>},
                                    {math_class, "ceil", {real}, real, real_result<ceil>},
                                    {math_class, "rint", {real}, real, real_result<rint>},
                                    {math_class, "round", {real}, TypeKind::bigint, math_round},
                                    {math_class, "pow", {real, real}, real, real_result<java_power>},
                                    {math_class, "atan2", {real, real}, real, real_result<atan2>},
                                    {math_class, "hypot", {real, real}, real, real_result<hypot>},
                                    {math_class, "max", {real, real}, real, greater_argument},
                                    {math_class,
                                     "min",
                                     {real, real},
                                     real,
                                     [](JavaArguments a) {
                                       return std::isnan(a[0].as_double() + a[1].as_double())
                                                  ? greater_argument(a)
                                                  : lesser_argument(a);
                                     }},
                                    {"java.lang.Double", "parseDouble", {text}, real, parsed_double},
                                    {"java.lang.Double", "valueOf", {text}, real, parsed_double},
                                    {"java.lang.Double", "toString", {real}, real, first_argument},
                                    {"java.lang.Double",
                                     "isNaN",
                                     {real},
                                     TypeKind::boolean,
                                     [](JavaArguments a) { return Value(std::isnan(a[0].as_double())); }},
                                    {"java.lang.Double",
                                     "isInfinite",
                                     {real},
                                     TypeKind::boolean,
                                     [](JavaArguments a) { return Value(std::isinf(a[0].as_double())); }},
                                });
}

}  // namespace

void add_java_number_methods(JavaMethods& methods) {
  add_boxed_integer<int32_t>(methods.statics, "java.lang.Integer", "parseInt", TypeKind::integer);
  add_boxed_integer<int64_t>(methods.statics, "java.lang.Long", "parseLong", TypeKind::bigint);
  add_real_methods(methods.statics);
  methods.statics.push_back(
      {"java.lang.Boolean", "parseBoolean", {TypeKind::string}, TypeKind::boolean, [](JavaArguments a) {
         return Value(equals_ignoring_case(a[0].as_string(), "true"));
       }});
  // `reflect` prints whatever it returns as `String.valueOf` does.
  for (const Type type : {TypeKind::string, TypeKind::boolean, TypeKind::integer, TypeKind::bigint,
                          TypeKind::float64, TypeKind::float32}) {
    methods.statics.push_back({"java.lang.String", "valueOf", {type}, type, first_argument});
  }
  const Type time = TypeKind::timestamp;
  const Type field = TypeKind::integer;
  methods.of_instances.insert(
      methods.of_instances.end(),
      {
          {"Timestamp", "getYear", {TypeKind::date}, field, nullptr, "year"},
          {"Timestamp", "getMonth", {TypeKind::date}, field, nullptr, "month"},
          {"Timestamp", "getDay", {TypeKind::date}, field, nullptr, "day"},
          {"Timestamp", "getHours", {time}, field, nullptr, "hour"},
          {"Timestamp", "getMinutes", {time}, field, nullptr, "minute"},
          {"Timestamp", "getSeconds", {time}, field, nullptr, "second"},
          {"Timestamp",
           "getNanos",
           {time},
           field,
           [](JavaArguments a) { return Value(floor_modulo(a[0].as_int128(), nanos_per_second)); }},
          {"Timestamp", "toEpochSecond", {time}, TypeKind::bigint, nullptr, "to_unix_timestamp"},
          {"Timestamp", "toEpochMilli", {time}, TypeKind::bigint, nullptr, "to_epoch_milli"},
          {"java.lang.Number",
           "isNaN",
           {TypeKind::float64},
           TypeKind::boolean,
           [](JavaArguments a) { return Value(std::isnan(a[0].as_double())); }},
      });
}

}  // namespace hq
