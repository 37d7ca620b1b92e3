#pragma once

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"

namespace hq {

/// Binds a call with OVER, or of a function that needs one, and returns the column that will hold it.
ExprPtr bind_window_call(const ast::Call& call, SourceRange range, const ExpressionBinder& binder);

/// Throws if a WINDOW clause defines a name twice.
void check_window_names(std::span<const ast::NamedWindow> windows);

}  // namespace hq
