#include <algorithm>
#include <utility>

#include "core/calendar.hpp"
#include "core/decimal.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/kernel_results.hpp"
#include "core/functions/strings/digests.hpp"
#include "core/functions/strings/families.hpp"
#include "core/functions/strings/unicode.hpp"
#include "core/text_conversion.hpp"
#include "core/utf8.hpp"

namespace hq {
namespace {

enum class MaskedPart : uint8_t { all, first, last, all_but_first, all_but_last };

/// What the arguments after the value say.
struct Mask {
  static constexpr int64_t unmasked = -1;

  MaskedPart part = MaskedPart::all;
  int64_t count = 4;
  int64_t upper = 'X';
  int64_t lower = 'x';
  int64_t digit = 'n';
  int64_t other = unmasked;
  int64_t number = 1;
  int64_t day = 1;
  /// From 0.
  int64_t month = 0;
  int64_t year = 0;

  bool covers(int64_t position, int64_t length) const {
    switch (part) {
      case MaskedPart::first:
        return position < count;
      case MaskedPart::last:
        return position >= length - count;
      case MaskedPart::all_but_first:
        return position >= count;
      case MaskedPart::all_but_last:
        return position < length - count;
      case MaskedPart::all:
        break;
    }
    return true;
  }
};

/// Reads the optional constants in turn. One that is missing, NULL or empty leaves its setting as it is.
class MaskArguments {
 public:
  explicit MaskArguments(const CallSite& site) : site_(site) {}

  void read_character(int64_t& setting) {
    const std::string text = next_text();
    if (size_t offset = 0; !text.empty()) {
      setting =
          site_.arguments[index_]->type.is_integral() ? *parse_integer(text) : read_code_point(text, offset);
    }
  }

  /// A number outside the range leaves the setting too.
  void read_number(int64_t& setting, int64_t least, int64_t most) {
    if (const std::string text = next_text(); !text.empty()) {
      const std::optional<int64_t> number = parse_integer(text, TypeKind::integer);
      if (!number) {
        throw argument_type_error(site_, index_, "an integer");
      }
      setting = *number >= least && *number <= most ? *number : setting;
    }
  }

 private:
  std::string next_text() {
    if (++index_ >= site_.arguments.size() || require_constant(site_, index_).is_null()) {
      return {};
    }
    return value_text(site_.arguments[index_]->value, require_primitive(site_, index_));
  }

  const CallSite& site_;
  size_t index_ = 0;
};

Mask read_mask(const CallSite& site, MaskedPart part) {
  Mask mask{part};
  MaskArguments arguments(site);
  if (part != MaskedPart::all) {
    arguments.read_number(mask.count, INT32_MIN, INT32_MAX);
  }
  for (int64_t* character : {&mask.upper, &mask.lower, &mask.digit, &mask.other}) {
    arguments.read_character(*character);
  }
  arguments.read_number(mask.number, 0, 9);
  arguments.read_number(mask.day, Mask::unmasked, 31);
  mask.day = mask.day == 0 ? 1 : mask.day;
  arguments.read_number(mask.month, Mask::unmasked, 11);
  arguments.read_number(mask.year, Mask::unmasked, 9999);
  return mask;
}

char32_t mask_character(char32_t c, const Mask& mask) {
  const CharacterClass kind = character_class(c);
  const int64_t replacement = kind == CharacterClass::upper_case   ? mask.upper
                              : kind == CharacterClass::lower_case ? mask.lower
                              : kind == CharacterClass::digit      ? mask.digit
                                                                   : mask.other;
  return replacement == Mask::unmasked ? c : static_cast<char16_t>(replacement);
}

void mask_text(std::string& out, std::string_view text, const Mask& mask) {
  const std::u32string characters = code_points(text);
  int64_t position = 0;
  for (const char32_t c : characters) {
    append_code_point(out, mask.covers(position++, std::ssize(characters)) ? mask_character(c, mask) : c);
  }
}

/// The result may wrap round. Zero has no digits.
int64_t mask_integer(int64_t value, const Mask& mask) {
  const int length = value == 0 ? 0 : digit_count(value);
  Int128 result = 0;
  for (int position = 0; position < length; ++position) {
    const Int128 digit = value / power_of_ten(length - 1 - position) % 10;
    result = (result * 10) + (!mask.covers(position, length) ? digit
                              : value < 0                    ? -mask.number
                                                             : mask.number);
  }
  return static_cast<int64_t>(result);
}

int64_t mask_date(int64_t days, const Mask& mask) {
  const CivilDate date = civil_from_days(days);
  // Hive shows the year 0 as 0001.
  return days_from_civil({mask.year == Mask::unmasked ? date.year : std::max<int64_t>(mask.year, 1),
                          mask.month == Mask::unmasked ? date.month : static_cast<int>(mask.month + 1),
                          mask.day == Mask::unmasked ? date.day : static_cast<int>(mask.day)});
}

using TextChange = std::function<void(std::string& out, std::string_view text)>;

/// A char is masked with its padding. The result is the longest type of its kind.
BoundScalar bind_text_mask(const CallSite& site, const TextChange& change) {
  const Type& type = site.arguments[0]->type;
  const size_t length = type.is(TypeKind::character) ? static_cast<size_t>(type.length()) : 0;
  const Type result = type.is(TypeKind::character) ? Type::character(Type::max_char_length)
                      : type.is(TypeKind::varchar) ? Type::varchar(Type::max_varchar_length)
                                                   : type;
  return bind_rows(argument_types(site), result, [=](std::string& out, std::string_view text) {
    if (length == 0) {
      change(out, text);
    } else {
      change(out, std::string(text).append(length - std::min(length, character_count(text)), ' '));
    }
  });
}

/// What cannot be masked is hidden.
BoundScalar bind_hidden(const CallSite& site) {
  const Type& type = require_primitive(site, 0);
  return {argument_types(site), type,
          [type](std::span<const Vector> /*arguments*/, size_t rows) { return null_vector(type, rows); }};
}

BoundScalar bind_mask(const CallSite& site, MaskedPart part) {
  require_argument_count(site, 1, part == MaskedPart::all ? 9 : 10);
  const Mask mask = read_mask(site, part);
  const Type& type = site.arguments[0]->type;
  if (type.is_text()) {
    return bind_text_mask(site,
                          [mask](std::string& out, std::string_view text) { mask_text(out, text, mask); });
  }
  if (!type.is_integral() && !type.is(TypeKind::date)) {
    return bind_hidden(site);
  }
  const auto change = type.is_integral() ? mask_integer : mask_date;
  return bind_rows(argument_types(site), type, [=](int64_t value) { return change(value, mask); });
}

BoundScalar bind_mask_hash(const CallSite& site) {
  require_argument_count(site, 1);
  return site.arguments[0]->type.is_text() ? bind_text_mask(site, append_sha256) : bind_hidden(site);
}

void add_mask(FunctionRegistry& registry, const std::string& name, MaskedPart part, std::string description) {
  const std::string_view count = part == MaskedPart::all ? "" : "n, ";
  registry.add(ScalarFunction{
      {{name},
       name + "(value[, " + std::string(count) + "upper, lower, digit, other, number, day, month, year])",
       std::move(description)},
      [part](const CallSite& site) { return bind_mask(site, part); }});
}

}  // namespace

void add_mask_functions(FunctionRegistry& registry) {
  add_mask(registry, "mask", MaskedPart::all,
           "Turns capitals into X, small letters into x and digits into n; an integer's digits into 1; a "
           "date into "
           "0001-01-01. The other arguments choose other replacements, and -1 keeps that part.");
  add_mask(registry, "mask_first_n", MaskedPart::first,
           "Like mask, for the first n characters, by default 4.");
  add_mask(registry, "mask_last_n", MaskedPart::last, "Like mask, for the last n characters, by default 4.");
  add_mask(registry, "mask_show_first_n", MaskedPart::all_but_first,
           "Like mask, but for the first n characters.");
  add_mask(registry, "mask_show_last_n", MaskedPart::all_but_last,
           "Like mask, but for the last n characters.");
  registry.add(ScalarFunction{
      {{"mask_hash"}, "mask_hash(text)", "The SHA-256 digest in hexadecimal; NULL for what is not text."},
      bind_mask_hash});
}

}  // namespace hq
