#include "actors/compiler/analyzer/expressions/argument_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace hq {
namespace {

struct Demand {
  std::string_view wording;
  bool (*accepts)(const Type&);
};

constexpr Demand wants_text{"a string", [](const Type& type) { return type.is_text(); }};
constexpr Demand wants_binary{"binary", [](const Type& type) { return type.is(TypeKind::binary); }};
constexpr Demand wants_bytes{"a string or binary",
                             [](const Type& type) { return type.is_text() || type.is(TypeKind::binary); }};
// The function itself refuses the other types that are no numbers.
constexpr Demand wants_number{"a number", [](const Type& type) { return !type.is_text(); }};
constexpr Demand wants_no_union{"of another type than a union",
                                [](const Type& type) { return !type.is(TypeKind::union_type); }};
constexpr Demand wants_sortable{
    "an array of another type than a union",
    [](const Type& type) { return !type.is(TypeKind::array) || !type.element().is(TypeKind::union_type); }};

struct ArgumentRule {
  std::string_view function;
  /// Of the first arguments.
  std::array<const Demand*, 3> demands;
};

constexpr ArgumentRule argument_rules[] = {
    {"aes_decrypt", {&wants_binary, &wants_bytes}},
    {"aes_encrypt", {&wants_bytes, &wants_bytes}},
    {"collect_list", {&wants_no_union}},
    {"collect_set", {&wants_no_union}},
    {"corr", {&wants_number, &wants_number}},
    {"covar_pop", {&wants_number, &wants_number}},
    {"covar_samp", {&wants_number, &wants_number}},
    {"decode", {&wants_binary, &wants_text}},
    {"encode", {&wants_text, &wants_text}},
    {"histogram_numeric", {&wants_number}},
    {"initcap", {&wants_text}},
    {"levenshtein", {&wants_text, &wants_text}},
    {"percentile_approx", {&wants_number}},
    {"sha", {&wants_bytes}},
    {"sha1", {&wants_bytes}},
    {"sha2", {&wants_bytes}},
    {"sort_array", {&wants_sortable}},
    {"soundex", {&wants_text}},
    {"translate", {&wants_text, &wants_text, &wants_text}},
};

void check_nullif(const Type& left, const Type& right, SourceRange range) {
  if (left.is(TypeKind::null) || right.is(TypeKind::null)) {
    return;
  }
  if (left.is_text() != right.is_text() || left.is_numeric() != right.is_numeric()) {
    throw semantic_error(
        ErrorCode::invalid_argument_type,
        fmt::format("nullif cannot compare {} with {}; cast one of them", left.name(), right.name()), range);
  }
}

}  // namespace

void check_argument_types(std::string_view function, std::span<const ExprPtr> arguments, SourceRange range) {
  if (function == "nullif" && arguments.size() == 2) {
    check_nullif(arguments[0]->type, arguments[1]->type, range);
  }
  const auto* rule = std::ranges::find(argument_rules, function, &ArgumentRule::function);
  if (rule == std::end(argument_rules)) {
    return;
  }
  for (size_t i = 0; i < std::min(arguments.size(), rule->demands.size()); ++i) {
    const Demand* demand = rule->demands[i];
    const Type& type = arguments[i]->type;
    if (demand != nullptr && !type.is(TypeKind::null) && !demand->accepts(type)) {
      throw semantic_error(
          ErrorCode::invalid_argument_type,
          fmt::format("Argument {} of {} must be {}, not {}", i + 1, function, demand->wording, type.name()),
          range);
    }
  }
}

}  // namespace hq
