#include "core/functions/strings/java_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

#include "core/ascii.hpp"
#include "core/error.hpp"
#include "core/functions/strings/java_hash.hpp"
#include "core/functions/strings/unicode.hpp"
#include "core/text_conversion.hpp"
#include "core/utf8.hpp"

namespace hq {
namespace {

/// `%[index$][flags][width][.precision]conversion`
struct Specifier {
  std::string_view text;
  /// From 1.
  std::optional<int> index;
  std::string_view flags;
  size_t width = 0;
  std::optional<int> precision;
  /// In lower case.
  char conversion = 0;
  bool capitals = false;

  bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }
  Error error(std::string_view problem) const {
    return execution_error(fmt::format("printf: '{}' {}", text, problem));
  }
};

std::optional<int> take_format_number(std::string_view& rest) {
  int number = 0;
  const auto [end, error] = std::from_chars(rest.begin(), rest.end(), number);
  if (rest.empty() || !is_digit(rest[0]) || error != std::errc()) {
    return std::nullopt;
  }
  rest = {end, rest.end()};
  return number;
}

Specifier take_specifier(std::string_view& format) {
  Specifier specifier;
  std::string_view rest = format.substr(1);
  specifier.index = take_format_number(rest);
  if (specifier.index && rest.starts_with('$')) {
    rest.remove_prefix(1);
  } else {
    specifier.index.reset();
    rest = format.substr(1);
  }
  specifier.flags = rest.substr(0, rest.find_first_not_of("-#+ 0,(<"));
  rest.remove_prefix(specifier.flags.size());
  specifier.width = static_cast<size_t>(take_format_number(rest).value_or(0));
  if (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1])) {
    rest.remove_prefix(1);
    specifier.precision = take_format_number(rest);
  }
  specifier.text = format.substr(0, format.size() - rest.size() + 1);
  if (rest.empty() || std::string_view("bBhHsScCdoxXeEfgGaA%n").find(rest[0]) == std::string_view::npos) {
    throw specifier.error("is not a conversion that it knows. Write %% for a per cent sign");
  }
  specifier.conversion = static_cast<char>(std::tolower(rest[0]));
  specifier.capitals = specifier.conversion != rest[0];
  format.remove_prefix(specifier.text.size());
  return specifier;
}

/// Java rounds the shortest digits that identify a double, half up, where C rounds its exact value.
class Digits {
 public:
  explicit Digits(double magnitude) {
    std::array<char, 32> buffer{};
    char* end = std::to_chars(buffer.begin(), buffer.end(), magnitude, std::chars_format::scientific).ptr;
    char* mark = std::find(buffer.data(), end, 'e');
    std::copy_if(buffer.data(), mark, std::back_inserter(digits_), is_digit);
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent_);
  }

  int64_t exponent() const { return exponent_; }

  void round_to(int64_t count) {
    if (count >= std::ssize(digits_)) {
      return;
    }
    const bool up = count >= 0 && digits_[static_cast<size_t>(count)] >= '5';
    digits_.resize(static_cast<size_t>(std::max<int64_t>(count, 0)));
    if (up) {
      digits_.resize(digits_.find_last_not_of('9') + 1);
      if (digits_.empty()) {
        digits_ = "0";
        ++exponent_;
      }
      ++digits_.back();
    }
  }

  std::string fixed(int64_t places) {
    round_to(exponent_ + 1 + places);
    return with_point(exponent_, places);
  }

  std::string scientific(int64_t places) {
    round_to(1 + places);
    return with_point(0, places) + fmt::format("e{:+03}", exponent_);
  }

 private:
  std::string with_point(int64_t exponent, int64_t places) const {
    std::string text;
    for (int64_t power = std::max<int64_t>(exponent, 0); power >= -places; --power) {
      const auto index = static_cast<size_t>(exponent - power);
      text += power == -1 ? "." : "";
      text += index < digits_.size() ? digits_[index] : '0';
    }
    return text;
  }

  std::string digits_;
  /// Of the first digit.
  int64_t exponent_ = 0;
};

std::string hexadecimal_float(double magnitude, std::optional<int> precision) {
  std::string text =
      precision ? fmt::format("{:.{}a}", magnitude, std::max(*precision, 1)) : fmt::format("{:a}", magnitude);
  std::erase(text, '+');
  return text.find('.') == std::string::npos ? text.insert(text.find('p'), ".0") : text;
}

std::string floating_digits(const Specifier& specifier, double magnitude) {
  if (specifier.conversion == 'a') {
    return hexadecimal_float(magnitude, specifier.precision);
  }
  Digits digits(magnitude);
  const int precision = specifier.precision.value_or(6);
  if (specifier.conversion == 'f') {
    return digits.fixed(precision) + (precision == 0 && specifier.has('#') ? "." : "");
  }
  if (specifier.conversion == 'e') {
    return digits.scientific(precision);
  }
  const int significant = std::max(precision, 1);
  digits.round_to(significant);
  return digits.exponent() < -4 || digits.exponent() >= significant
             ? digits.scientific(significant - 1)
             : digits.fixed(significant - 1 - digits.exponent());
}

std::string with_zeros(const Specifier& specifier, std::string_view prefix, std::string_view digits,
                       std::string_view suffix) {
  const size_t length = prefix.size() + digits.size() + suffix.size();
  const size_t zeros = specifier.has('0') && specifier.width > length ? specifier.width - length : 0;
  return std::string(prefix).append(zeros, '0').append(digits).append(suffix);
}

std::string signed_number(const Specifier& specifier, bool negative, std::string digits) {
  if (specifier.has(',')) {
    for (size_t end = std::min(digits.find_first_not_of("0123456789"), digits.size()); end > 3; end -= 3) {
      digits.insert(end - 3, ",");
    }
  }
  if (negative) {
    return specifier.has('(') ? with_zeros(specifier, "(", digits, ")")
                              : with_zeros(specifier, "-", digits, "");
  }
  return with_zeros(specifier, specifier.has('+') ? "+" : specifier.has(' ') ? " " : "", digits, "");
}

std::string floating_text(Specifier specifier, double value) {
  if (std::isnan(value)) {
    return "NaN";
  }
  if (std::isinf(value)) {
    specifier.width = 0;
    return signed_number(specifier, value < 0, "Infinity");
  }
  return signed_number(specifier, std::signbit(value), floating_digits(specifier, std::abs(value)));
}

std::string integer_text(const Specifier& specifier, int64_t value, TypeKind kind) {
  if (specifier.precision) {
    throw specifier.error("cannot have a precision");
  }
  auto bits = static_cast<uint64_t>(value);
  if (specifier.conversion == 'd') {
    return signed_number(specifier, value < 0, std::to_string(value < 0 ? 0 - bits : bits));
  }
  const int size = 8 << (static_cast<int>(kind) - static_cast<int>(TypeKind::tinyint));
  bits &= ~uint64_t{0} >> (64 - size);
  if (specifier.conversion == 'o') {
    return with_zeros(specifier, specifier.has('#') ? "0" : "", fmt::format("{:o}", bits), "");
  }
  return with_zeros(specifier, specifier.has('#') ? "0x" : "", fmt::format("{:x}", bits), "");
}

/// As `toString`, which for bytes is that of Hadoop.
std::string object_text(const Vector& values, size_t row, const TimeZone& zone) {
  std::string text;
  if (!values.type().is(TypeKind::binary)) {
    append_text(text, values, row, zone);
    return text;
  }
  for (const char byte : values.at<StringRef>(row).view()) {
    text += fmt::format("{}{:02x}", text.empty() ? "" : " ", static_cast<uint8_t>(byte));
  }
  return text;
}

/// For the conversions that take any type, and for NULL.
std::string general_text(const Specifier& specifier, const Vector& values, size_t row, const TimeZone& zone) {
  const bool is_boolean = values.type().is(TypeKind::boolean);
  if (specifier.conversion == 'b') {
    return !values.is_null(row) && (!is_boolean || values.at<uint8_t>(row) != 0) ? "true" : "false";
  }
  if (values.is_null(row)) {
    return "null";
  }
  if (specifier.conversion == 'h') {
    const uint32_t hash = java_hash(values, row);
    return fmt::format("{:x}", !is_boolean ? hash : hash == 0 ? 1237 : 1231);
  }
  return object_text(values, row, zone);
}

std::string converted(const Specifier& specifier, const Vector& values, size_t row, const TimeZone& zone) {
  const auto is_any = [&](std::string_view conversions) {
    return conversions.find(specifier.conversion) != std::string_view::npos;
  };
  const Type& type = values.type();
  if (is_any("bhs") || values.is_null(row)) {
    const std::string text = general_text(specifier, values, row, zone);
    return specifier.precision
               ? std::string(first_characters(text, static_cast<size_t>(*specifier.precision)))
               : text;
  }
  if (is_any("efga") && type.is_floating()) {
    return floating_text(specifier, values.at<double>(row));
  }
  if (is_any("dox") && type.is_integral()) {
    return integer_text(specifier, values.at<int64_t>(row), type.kind());
  }
  if (is_any("c") && type.is_integral() && static_cast<uint64_t>(values.at<int64_t>(row)) <= 0x10FFFF) {
    std::string character;
    append_code_point(character, static_cast<char32_t>(values.at<int64_t>(row)));
    return character;
  }
  throw specifier.error(fmt::format("cannot show the {} {}", type.name(), object_text(values, row, zone)));
}

void append_justified(std::string& out, const Specifier& specifier, std::string_view text) {
  const size_t spaces = specifier.width - std::min(specifier.width, character_count(text));
  out.append(specifier.has('-') ? 0 : spaces, ' ');
  if (specifier.capitals) {
    append_upper_case(out, text);
  } else {
    out += text;
  }
  out.append(specifier.has('-') ? spaces : 0, ' ');
}

}  // namespace

void append_java_format(std::string& out, std::string_view format, std::span<const Vector> arguments,
                        size_t row, const TimeZone& zone) {
  size_t next = 0;
  size_t current = SIZE_MAX;
  for (size_t mark = format.find('%'); mark != std::string_view::npos; mark = format.find('%')) {
    out += format.substr(0, mark);
    format.remove_prefix(mark);
    const Specifier specifier = take_specifier(format);
    if (specifier.conversion == '%' || specifier.conversion == 'n') {
      append_justified(out, specifier, specifier.conversion == '%' ? "%" : "\n");
      continue;
    }
    if (!specifier.has('<')) {
      current = specifier.index.value_or(0) > 0 ? static_cast<size_t>(*specifier.index - 1) : next++;
    }
    if (current >= arguments.size()) {
      throw specifier.error("has no argument");
    }
    append_justified(out, specifier, converted(specifier, arguments[current], row, zone));
  }
  out += format;
}

}  // namespace hq
