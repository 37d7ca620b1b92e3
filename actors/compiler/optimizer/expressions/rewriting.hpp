#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "actors/compiler/optimizer/expressions/analysis.hpp"
#include "actors/messages/row_operators.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// What stands for each of some columns.
using Substitution = std::unordered_map<ColumnId, ExprPtr>;

Substitution definitions_of(std::span<const Projection> projections);

/// Replaces columns without any check: right when they are replaced by other columns.
ExprPtr substitute(const ExprPtr& expr, const Substitution& substitution);

/// Replaces columns by their definitions and simplifies. Null if that could change the result, or would make
/// the expression far larger.
ExprPtr inline_columns(const ExprPtr& expr, const Substitution& definitions, const StatementContext& context);

/// Splits ANDs, and drops TRUE and repeated terms. A term that is never TRUE leaves only FALSE.
Conditions normalize(const Conditions& conditions);

/// Pulls out of each OR the terms that all its branches have.
Conditions factor_common_terms(const Conditions& conditions);

/// A call of a boolean operator on arguments that have the types it takes.
ExprPtr make_test(std::string name, std::vector<ExprPtr> arguments);

/// `when` and `coalesce` on values of one type, which the result keeps.
ExprPtr make_choice(ExprPtr condition, ExprPtr then, ExprPtr otherwise, const StatementContext& context);
ExprPtr make_coalesce(ExprPtr first, ExprPtr second, const StatementContext& context);

}  // namespace hq
