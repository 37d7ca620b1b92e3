#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/expr.hpp"

// What can be told about an expression without computing it.
namespace hq {

/// Boolean terms that must all be TRUE.
using Conditions = std::vector<ExprPtr>;

struct ExprHash {
  size_t operator()(const ExprPtr& expr) const { return hash_expr(*expr); }
};

struct ExprEqual {
  bool operator()(const ExprPtr& a, const ExprPtr& b) const { return a == b || same_expr(*a, *b); }
};

using ExprSet = std::unordered_set<ExprPtr, ExprHash, ExprEqual>;
template <class T>
using ExprMap = std::unordered_map<ExprPtr, T, ExprHash, ExprEqual>;

/// Whether it may be computed more often, or for other rows: it is deterministic, and calls nothing that is
/// there to fail for some rows.
bool is_movable(const Expr& expr);
bool all_movable(const std::vector<ExprPtr>& exprs);

bool reads_any(const Expr& expr, const ColumnSet& columns);

/// Whether a NULL among its arguments makes a call NULL.
bool is_strict(const Expr& call);

/// Whether `condition` cannot be TRUE when all of `columns` are NULL.
bool rejects_nulls(const Expr& condition, const ColumnSet& columns);

/// A condition on `columns` alone that is TRUE wherever `condition` is; null if none is known.
ExprPtr implied_on(const ExprPtr& condition, const ColumnSet& columns);

/// Whether values of this type that compare equal are alike in every way. 0.0 and -0.0 are not.
bool equal_means_identical(const Type& type);

bool is_true(const Expr& expr);
/// Whether it is the constant FALSE or NULL.
bool is_never_true(const Expr& expr);

}  // namespace hq
