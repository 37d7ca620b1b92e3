#pragma once

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"

namespace hq {

/// Binds SELECT TRANSFORM, MAP or REDUCE.
Script bind_transform(const ast::Transform& transform, const ExpressionBinder& binder);

}  // namespace hq
