#include "core/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "core/ascii.hpp"
#include "core/error.hpp"
#include "core/spelling.hpp"

namespace hq {
namespace {

const SettingDeclaration* find_declaration(std::string_view name) {
  const auto declared = declared_settings();
  const auto found = std::ranges::find(declared, name, &SettingDeclaration::name);
  return found == declared.end() ? nullptr : &*found;
}

/// How many bits a unit such as `mb` shifts its number by.
std::optional<int> unit_shift(std::string_view unit) {
  constexpr std::array<std::string_view, 5> units = {"b", "kb", "mb", "gb", "tb"};
  const std::string wanted = to_lower(trim(unit));
  const auto* found = std::ranges::find_if(units, [&](auto known) { return known.starts_with(wanted); });
  if (found == units.end()) {
    return std::nullopt;
  }
  return 10 * static_cast<int>(found - units.begin());
}

std::optional<int64_t> parse_number(std::string_view text, SettingType type) {
  int64_t number = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view unit = text.substr(end - text.data());
  if (status != std::errc()) {
    return std::nullopt;
  }
  if (type == SettingType::integer) {
    return unit.empty() ? std::optional(number) : std::nullopt;
  }
  const std::optional<int> shift = unit_shift(unit);
  if (!shift || number < 0 || number > (INT64_MAX >> *shift)) {
    return std::nullopt;
  }
  return number << *shift;
}

/// What a value of this type looks like, if `value` is not one.
std::optional<std::string_view> unmet_expectation(std::string_view value, SettingType type) {
  if (type == SettingType::boolean && !equals_ignoring_case(value, "true") &&
      !equals_ignoring_case(value, "false")) {
    return "true or false";
  }
  if (type == SettingType::integer && !parse_number(value, type)) {
    return "a whole number";
  }
  if (type == SettingType::size && !parse_number(value, type)) {
    return "a size such as 512mb";
  }
  return std::nullopt;
}

Error unknown_setting(std::string_view name) {
  std::vector<std::string> names;
  for (const SettingDeclaration& declaration : declared_settings()) {
    names.emplace_back(declaration.name);
  }
  return semantic_error(fmt::format("There is no setting '{}'.{}", name, did_you_mean(name, names)));
}

const SettingDeclaration& declaration_of(std::string_view name) {
  const SettingDeclaration* declaration = find_declaration(name);
  if (declaration == nullptr) {
    throw internal_error(fmt::format("The setting '{}' is read but not declared", name));
  }
  return *declaration;
}

}  // namespace

void Settings::set(const std::string& name, std::string value) {
  if (const SettingDeclaration* declaration = find_declaration(name)) {
    if (const auto expected = unmet_expectation(value, declaration->type)) {
      throw semantic_error(fmt::format("{} must be {}, not '{}'", name, *expected, value));
    }
  } else if (name.starts_with("hq.")) {
    throw unknown_setting(name);
  }
  changed_.insert_or_assign(name, std::move(value));
}

void Settings::reset(std::string_view name) {
  if (const auto found = changed_.find(name); found != changed_.end()) {
    changed_.erase(found);
  }
}

std::optional<std::string> Settings::find(std::string_view name) const {
  if (const auto found = changed_.find(name); found != changed_.end()) {
    return found->second;
  }
  if (const SettingDeclaration* declaration = find_declaration(name)) {
    return std::string(declaration->default_value);
  }
  return std::nullopt;
}

bool Settings::boolean(std::string_view name) const {
  return equals_ignoring_case(text(name), "true");
}

int64_t Settings::integer(std::string_view name) const {
  const std::optional<int64_t> number = parse_number(text(name), declaration_of(name).type);
  if (!number) {
    throw internal_error(fmt::format("The setting '{}' is not a number", name));
  }
  return *number;
}

std::string Settings::text(std::string_view name) const {
  return find(name).value_or(std::string(declaration_of(name).default_value));
}

}  // namespace hq
