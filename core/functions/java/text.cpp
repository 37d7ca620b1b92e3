// java.lang.String, whose positions count UTF-16 units, and the digests of Apache Commons.
#include <algorithm>

#include "core/ascii.hpp"
#include "core/functions/java/methods.hpp"
#include "core/functions/java/string_hash.hpp"
#include "core/functions/strings/digests.hpp"
#include "core/functions/strings/unicode.hpp"
#include "core/utf8.hpp"

namespace hq {
namespace {

std::u16string units_of(const Value& text) {
  return to_utf16(text.as_string());
}

Value position_value(size_t position) {
  return Value(position == std::u16string::npos ? int64_t{-1} : static_cast<int64_t>(position));
}

Value java_substring(JavaArguments arguments) {
  const std::u16string units = units_of(arguments[0]);
  const int64_t begin = arguments[1].as_int64();
  const int64_t end = arguments.size() == 3 ? arguments[2].as_int64() : std::ssize(units);
  if (begin < 0 || begin > end || end > std::ssize(units)) {
    return {};
  }
  std::string out;
  append_utf16(
      out, std::u16string_view(units).substr(static_cast<size_t>(begin), static_cast<size_t>(end - begin)));
  return Value(std::move(out));
}

Value java_index_of(JavaArguments arguments) {
  const std::u16string units = units_of(arguments[0]);
  const int64_t from =
      arguments.size() == 3 ? std::clamp<int64_t>(arguments[2].as_int64(), 0, std::ssize(units)) : 0;
  return position_value(units.find(units_of(arguments[1]), static_cast<size_t>(from)));
}

Value java_replace(JavaArguments arguments) {
  const std::u16string units = units_of(arguments[0]);
  const std::u16string target = units_of(arguments[1]);
  const std::u16string replacement = units_of(arguments[2]);
  std::u16string replaced = target.empty() ? replacement : u"";
  for (size_t i = 0; i < units.size();) {
    if (target.empty()) {
      replaced += units[i++] + replacement;
    } else if (units.compare(i, target.size(), target) == 0) {
      replaced += replacement;
      i += target.size();
    } else {
      replaced += units[i++];
    }
  }
  std::string out;
  append_utf16(out, replaced);
  return Value(std::move(out));
}

Value java_hash_code(JavaArguments arguments) {
  return Value(int64_t{static_cast<int32_t>(java_string_hash(arguments[0].as_string()))});
}

Value java_compare_to(JavaArguments arguments) {
  const std::u16string a = units_of(arguments[0]);
  const std::u16string b = units_of(arguments[1]);
  const auto [left, right] = std::ranges::mismatch(a, b);
  return Value(left == a.end() || right == b.end() ? int64_t{std::ssize(a) - std::ssize(b)}
                                                   : int64_t{*left} - *right);
}

Value java_equals_ignoring_case(JavaArguments arguments) {
  std::string a;
  std::string b;
  append_lower_case(a, arguments[0].as_string());
  append_lower_case(b, arguments[1].as_string());
  return Value(a == b);
}

Value sha256_hex(JavaArguments arguments) {
  std::string out;
  append_sha256(out, arguments[0].as_string());
  return Value(std::move(out));
}

}  // namespace

void add_java_text_methods(JavaMethods& methods) {
  const std::string_view owner = "java.lang.String";
  const Type text = TypeKind::string;
  const Type index = TypeKind::integer;
  const Type truth = TypeKind::boolean;
  methods.of_instances.insert(
      methods.of_instances.end(),
      {
          {owner,
           "length",
           {text},
           index,
           [](JavaArguments a) { return position_value(units_of(a[0]).size()); }},
          {owner, "isEmpty", {text}, truth, [](JavaArguments a) { return Value(a[0].as_string().empty()); }},
          {owner,
           "trim",
           {text},
           text,
           [](JavaArguments a) { return Value(std::string(trim(a[0].as_string()))); }},
          {owner, "getBytes", {text}, TypeKind::binary, [](JavaArguments a) { return a[0]; }},
          {owner, "hashCode", {text}, index, java_hash_code},
          {owner, "toUpperCase", {text}, text, nullptr, "upper"},
          {owner, "toLowerCase", {text}, text, nullptr, "lower"},
          {owner, "concat", {text, text}, text, nullptr, "concat"},
          {owner, "replace", {text, text, text}, text, java_replace},
          {owner, "replaceAll", {text, text, text}, text, nullptr, "regexp_replace"},
          {owner, "substring", {text, index}, text, java_substring},
          {owner, "substring", {text, index, index}, text, java_substring},
          {owner, "indexOf", {text, text}, index, java_index_of},
          {owner, "indexOf", {text, text, index}, index, java_index_of},
          {owner,
           "lastIndexOf",
           {text, text},
           index,
           [](JavaArguments a) { return position_value(units_of(a[0]).rfind(units_of(a[1]))); }},
          {owner,
           "contains",
           {text, text},
           truth,
           [](JavaArguments a) {
             return Value(a[0].as_string().find(a[1].as_string()) != std::string::npos);
           }},
          {owner,
           "startsWith",
           {text, text},
           truth,
           [](JavaArguments a) { return Value(a[0].as_string().starts_with(a[1].as_string())); }},
          {owner,
           "endsWith",
           {text, text},
           truth,
           [](JavaArguments a) { return Value(a[0].as_string().ends_with(a[1].as_string())); }},
          {owner, "equals", {text, text}, truth, [](JavaArguments a) { return Value(a[0] == a[1]); }},
          {owner, "equalsIgnoreCase", {text, text}, truth, java_equals_ignoring_case},
          {owner, "compareTo", {text, text}, index, java_compare_to},
      });
  methods.statics.insert(
      methods.statics.end(),
      {
          // Hive calls an instance method on a new, empty object.
          {owner, "isEmpty", {}, truth, [](JavaArguments) { return Value(true); }},
          {"org.apache.commons.codec.digest.DigestUtils", "md5Hex", {text}, text, nullptr, "md5"},
          {"org.apache.commons.codec.digest.DigestUtils", "shaHex", {text}, text, nullptr, "sha1"},
          {"org.apache.commons.codec.digest.DigestUtils", "sha1Hex", {text}, text, nullptr, "sha1"},
          {"org.apache.commons.codec.digest.DigestUtils", "sha256Hex", {text}, text, sha256_hex},
      });
}

}  // namespace hq
