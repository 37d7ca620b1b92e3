#pragma once

#include "actors/compiler/analyzer/inserts/insert_target.hpp"

namespace hq {

/// The value, in its type, of a column of the target that an INSERT does not give: its DEFAULT, else NULL.
ExprPtr default_value(const InsertTarget& target, size_t place, Analysis& analysis);

/// Makes the statement fail at a row that breaks a NOT NULL or CHECK constraint. `rows` has the target's
/// columns.
PlanPtr enforce_constraints(const PlanPtr& rows, const InsertTarget& target, Analysis& analysis);
/// The same where `values` computes the target's columns. A row passes if `is_exempt`, which may be null,
/// holds.
PlanPtr enforce_constraints(const PlanPtr& rows, std::span<const ExprPtr> values, const ExprPtr& is_exempt,
                            const InsertTarget& target, Analysis& analysis);

}  // namespace hq
