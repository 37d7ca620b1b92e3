#pragma once

#include "actors/compiler/analyzer/analysis.hpp"

namespace hq {

/// Plans a view's query in place, under the view's column names. Errors in it are placed at `use`.
Relation expand_view(const Table& view, SourceRange use, const Environment& environment);

}  // namespace hq
