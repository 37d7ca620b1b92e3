#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace hq {

/// The value of what stands between `${` and `}`, namespace included: "x", "hivevar:x", "env:HOME".
using VariableLookup = std::function<std::optional<std::string>(std::string_view name)>;

/// A `${name}` that has no value and stays as text.
struct UndefinedVariable {
  std::string name;
  /// In the written text.
  SourceRange range;
};

/// A `${...}` of the written text, and what it became.
struct Replacement {
  SourceRange written;
  SourceRange substituted;
};

struct SubstitutedText {
  std::string text;
  /// The first hundred names, each once, leaving out those in comments.
  std::vector<UndefinedVariable> undefined;
  /// In order of position.
  std::vector<Replacement> replacements;

  /// Where a range of `text` was written. What came from a variable maps to its whole `${...}`.
  SourceRange written_range(SourceRange range) const;
};

/// The default of `hive.variable.substitute.depth`.
inline constexpr int default_substitution_depth = 40;

/// Replaces each `${name}` as text, inside strings too. Names and values may hold further variables; an
/// error is thrown when they do so more than `max_depth` levels deep.
SubstitutedText substitute_variables(std::string_view written, const VariableLookup& lookup,
                                     int max_depth = default_substitution_depth);

}  // namespace hq
