#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/error.hpp"
#include "core/type.hpp"
#include "parser/ast/name.hpp"

namespace hq::ast {

struct Expression;
struct Query;
using ExpressionPtr = std::shared_ptr<const Expression>;
using Expressions = std::vector<ExpressionPtr>;
using QueryPtr = std::shared_ptr<const Query>;

enum class LiteralKind : uint8_t {
  null,
  boolean,   // "true" or "false"
  integer,   // digits alone: the first of int, bigint, decimal and double that holds them
  tinyint,   // 1Y
  smallint,  // 1S
  bigint,    // 1L
  decimal,   // 1.50, .5, 1BD, 1e3BD; a double when it needs more than 38 digits
  float64,   // 1e3, 1.5D
  string,    // escapes resolved, neighbours joined, charset literals turned into UTF-8
  date,      // DATE '...', not yet checked; nor are the kinds below
  timestamp,
  timestamp_local,
  interval_year_month,  // INTERVAL '1-2' YEAR TO MONTH
  interval_day_time,    // INTERVAL '1 2:3:4' DAY TO SECOND
};

/// A number's text has no suffix and no sign: `-1` is a call of "negative".
struct Literal {
  LiteralKind kind = LiteralKind::null;
  std::string text;
};

/// `a`, `t.a`, `t.a.field`: only the analyzer can tell a table from a struct. `grouping__id` and the virtual
/// columns arrive this way too.
struct ColumnRef {
  Names parts;
  /// The last part in its written case if it stood in backticks, where it may be a regular expression.
  std::string quoted;
};

/// A field of anything but a plain name: `f(x).field`, `a[0].field`.
struct FieldAccess {
  ExpressionPtr operand;
  Name field;
};

/// `*`, `t.*` or `db.t.*`, as a select item or among a call's arguments.
struct Star {
  Names qualifier;
};

struct SortKey {
  ExpressionPtr expression;
  bool descending = false;
  /// Already defaulted: NULLs come first ascending and last descending.
  bool nulls_first = true;
};
using SortKeys = std::vector<SortKey>;

struct FrameBound {
  enum class Kind : uint8_t { unbounded_preceding, preceding, current_row, following, unbounded_following };
  Kind kind = Kind::current_row;
  int64_t amount = 0;
};

struct WindowFrame {
  enum class Unit : uint8_t { rows, range };
  Unit unit = Unit::rows;
  FrameBound start;
  FrameBound end;
};

/// What follows OVER. DISTRIBUTE, SORT and CLUSTER BY are folded into the two lists.
struct Window {
  /// A named window that this one is, or refines.
  Name base;
  Expressions partition_by;
  SortKeys order_by;
  std::optional<WindowFrame> frame;
  SourceRange range;
};

/// A function call, or an operator under the name of its Hive function:
///
///   + - * / % div & | ^ ~ = <> < <= > >= <=>   `==` is "=", `!=` is "<>", `a || b || c` is one "concat"
///   negative, positive, not                    every `a NOT op b` is "not" round the plain form
///   and, or                                    two or more arguments
///   isnull, isnotnull, istrue, isnottrue, isfalse, isnotfalse
///   <=>                                        also IS NOT DISTINCT FROM
///   like, rlike (also REGEXP); likeany, likeall (value, pattern...)
///   between (value, low, high); in (value, item...); index (collection, key); struct for `(a, b)`
///   when (condition, result, ... [, else]); case (value, match, result, ... [, else])
///   year, quarter, month, weekofyear, day, dayofweek, hour, minute, second    for EXTRACT
///   floor_year ... floor_second; substr; current_date, current_timestamp, current_user
///   internal_interval (unit, amount)           for `INTERVAL amount DAY` and `amount DAYS`; the unit is
///                                              a string literal, "year" ... "second"
struct Call {
  /// In lower case; `db.name` if qualified.
  std::string name;
  Expressions arguments;
  bool distinct = false;
  /// `f(*)`, which has no arguments.
  bool star = false;
  std::shared_ptr<const Window> window;
};

struct Cast {
  ExpressionPtr operand;
  Type type;
};

/// `(query)`, `EXISTS (query)` or `operand IN (query)`. NOT is a call round it.
struct Subquery {
  enum class Kind : uint8_t { scalar, exists, in };
  Kind kind = Kind::scalar;
  /// For `in` only; a "struct" call for `(a, b) IN (query)`.
  ExpressionPtr operand;
  QueryPtr query;
};

/// The word DEFAULT in VALUES or in an assignment is a `ColumnRef` named "default", as in Hive.
struct Expression {
  std::variant<Literal, ColumnRef, FieldAccess, Star, Call, Cast, Subquery> node;
  SourceRange range;
  /// The levels of the tree from here down, which the parser limits.
  int height = 1;

  template <class Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

}  // namespace hq::ast
