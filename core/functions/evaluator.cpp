#include "core/functions/evaluator.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/functions/kernel_results.hpp"
#include "core/functions/program.hpp"

namespace hq {
namespace {

template <class Test>
Selection rows_where(size_t rows, Test test) {
  Selection chosen(rows);
  uint32_t* out = chosen.data();
  size_t count = 0;
  for (size_t row = 0; row < rows; ++row) {
    out[count] = static_cast<uint32_t>(row);
    count += test(row);
  }
  chosen.shrink(count);
  return chosen;
}

/// The rows of a flat or constant boolean vector that are `truth`, and so not NULL.
Selection rows_that_are(bool truth, const Vector& vector) {
  const uint8_t* values = vector.values<uint8_t>();
  const uint8_t* nulls = vector.nulls();
  const unsigned flip = truth ? 0 : 1;
  if (vector.is_constant()) {
    return Selection::range(0, !vector.is_null(0) && (values[0] != 0) == truth ? vector.size() : 0);
  }
  if (nulls == nullptr) {
    return rows_where(vector.size(), [=](size_t row) { return values[row] ^ flip; });
  }
  return rows_where(vector.size(), [=](size_t row) { return (values[row] ^ flip) & (nulls[row] ^ 1U); });
}

/// The rows of a flat or constant vector of 64-bit values that lie within `bounds`.
Selection rows_within(Bounds bounds, const Vector& vector) {
  if (bounds.low > bounds.high) {
    return {};
  }
  const auto low = static_cast<uint64_t>(bounds.low);
  const uint64_t width = static_cast<uint64_t>(bounds.high) - low;
  const Vector flat = vector.flatten();
  const auto within = [=, values = flat.values<uint64_t>()](size_t row) {
    return values[row] - low <= width;
  };
  if (const uint8_t* nulls = flat.nulls()) {
    return rows_where(flat.size(),
                      [=](size_t row) { return static_cast<unsigned>(within(row)) & (nulls[row] ^ 1U); });
  }
  return rows_where(flat.size(), within);
}

/// The numbers in `rows` but for those at `places`.
Selection without(const Selection& rows, const Selection& places) {
  std::vector<uint8_t> marks(rows.size(), 1);
  uint8_t* kept = marks.data();
  for (const uint32_t place : places) {
    kept[place] = 0;
  }
  return rows.select(rows_where(rows.size(), [=](size_t place) { return kept[place]; }));
}

/// Some rows of a batch, and what has been computed for them.
struct Scope {
  /// Null for the whole batch.
  Scope* outer = nullptr;
  /// Among the rows of `outer`.
  Selection chosen;
  size_t rows = 0;
  std::unordered_map<StepId, Vector> known;
};

/// The rows of a scope that a lazy step has yet to settle.
class OpenRows {
 public:
  explicit OpenRows(Scope& all) : all_(all) {}

  Scope& scope() { return narrowed_ ? part_ : all_; }
  size_t size() const { return narrowed_ ? part_.rows : all_.rows; }
  Selection rows() const { return narrowed_ ? part_.chosen : Selection::range(0, all_.rows); }
  /// Turns places among the open rows into rows of the whole scope.
  Selection rows_at(const Selection& places) const {
    return narrowed_ ? part_.chosen.select(places) : places;
  }

  void keep(const Selection& places) {
    if (places.size() < size()) {
      narrow(rows_at(places));
    }
  }
  void drop(const Selection& places) {
    if (!places.empty()) {
      narrow(places.size() == size() ? Selection() : without(rows(), places));
    }
  }

 private:
  void narrow(const Selection& rows) {
    part_ = Scope{&all_, rows, rows.size()};
    narrowed_ = true;
  }

  Scope& all_;
  Scope part_;
  bool narrowed_ = false;
};

/// Runs a program on one batch. Every vector that it makes is flat or constant, and no scope is empty.
class Run {
 public:
  Run(const Program& program, const Batch& batch) : steps_(program.steps), batch_(batch) {}

  Vector value(StepId id, Scope& scope) {
    const Step& step = steps_[id];
    if (step.kind == StepKind::constant) {
      return step.constant.repeat(0, scope.rows);
    }
    if (step.readers <= 1) {
      return flat_or_constant(step.kind == StepKind::column ? *find(id, scope) : compute(step, scope));
    }
    if (const auto found = scope.known.find(id); found != scope.known.end()) {
      return found->second;
    }
    const std::optional<Vector> outer = find(id, scope);
    Vector result = flat_or_constant(outer ? *outer : compute(step, scope));
    scope.known.emplace(id, result);
    return result;
  }

  /// The rows for which a condition is TRUE.
  Selection select(StepId id, Scope& scope) {
    const Step& step = steps_[id];
    if (step.bounds) {
      return rows_within(*step.bounds, value(step.arguments[0], scope));
    }
    if (step.kind == StepKind::conjunction) {
      return select_all(step.arguments, scope);
    }
    return step.kind == StepKind::disjunction ? select_any(step.arguments, scope)
                                              : rows_that_are(true, value(id, scope));
  }

 private:
  Selection select_all(std::span<const StepId> terms, Scope& scope) {
    OpenRows open(scope);
    while (!terms.empty() && open.size() > 0) {
      open.keep(take_terms(terms, open.scope()));
    }
    return open.rows();
  }

  /// Takes the first term off an AND, and with it the next ones that bound the same value, as in a BETWEEN.
  /// Gives the rows that pass them.
  Selection take_terms(std::span<const StepId>& terms, Scope& scope) {
    const StepId first = terms.front();
    terms = terms.subspan(1);
    std::optional<Bounds> bounds = steps_[first].bounds;
    if (!bounds) {
      return select(first, scope);
    }
    const StepId operand = steps_[first].arguments[0];
    for (; !terms.empty(); terms = terms.subspan(1)) {
      const Step& next = steps_[terms.front()];
      if (!next.bounds || next.arguments[0] != operand) {
        break;
      }
      bounds = Bounds{std::max(bounds->low, next.bounds->low), std::min(bounds->high, next.bounds->high)};
    }
    return rows_within(*bounds, value(operand, scope));
  }

  Selection select_any(std::span<const StepId> terms, Scope& scope) {
    OpenRows open(scope);
    for (size_t i = 0; i < terms.size() && open.size() > 0; ++i) {
      open.drop(select(terms[i], open.scope()));
    }
    return without(Selection::range(0, scope.rows), open.rows());
  }

  /// What this scope or one round it knows of a step already, in any form.
  std::optional<Vector> find(StepId id, const Scope& scope) const {
    if (const auto found = scope.known.find(id); found != scope.known.end()) {
      return found->second;
    }
    if (scope.outer != nullptr) {
      const std::optional<Vector> outer = find(id, *scope.outer);
      return outer ? std::optional(outer->select(scope.chosen)) : std::nullopt;
    }
    const Step& step = steps_[id];
    return step.kind == StepKind::column ? std::optional(batch_.columns[step.place]) : std::nullopt;
  }

  Vector compute(const Step& step, Scope& scope) {
    switch (step.kind) {
      case StepKind::conjunction:
        return connect(step, scope, false);
      case StepKind::disjunction:
        return connect(step, scope, true);
      case StepKind::when:
        return choose_branches(step, scope);
      case StepKind::coalesce:
        return coalesce(step, scope);
      case StepKind::with:
        value(step.arguments[0], scope);
        return value(step.arguments[1], scope);
      default:
        return call(step, scope);
    }
  }

  Vector call(const Step& step, Scope& scope) {
    std::vector<Vector> arguments;
    arguments.reserve(step.arguments.size());
    for (const StepId argument : step.arguments) {
      arguments.push_back(value(argument, scope));
    }
    if (!step.deterministic || !std::ranges::all_of(arguments, &Vector::is_constant)) {
      return step.kernel(arguments, scope.rows);
    }
    for (Vector& argument : arguments) {
      argument = argument.repeat(0, 1);
    }
    return step.kernel(arguments, 1).repeat(0, scope.rows);
  }

  /// AND or OR in three-valued logic. One term that is `decisive` settles a row.
  Vector connect(const Step& step, Scope& scope, bool decisive) {
    Vector result = Vector::allocate(TypeKind::boolean, scope.rows);
    auto* values = result.mutable_values<uint8_t>();
    std::fill_n(values, scope.rows, !decisive);
    OpenRows open(scope);
    for (size_t i = 0; i < step.arguments.size() && open.size() > 0; ++i) {
      const Vector term = value(step.arguments[i], open.scope());
      if (term.nulls() != nullptr) {
        for (const uint32_t row :
             open.rows_at(rows_where(term.size(), [&](size_t at) { return term.is_null(at); }))) {
          result.set_null(row);
        }
      }
      const Selection settled = rows_that_are(decisive, term);
      uint8_t* nulls = result.nulls() != nullptr ? result.mutable_nulls() : nullptr;
      for (const uint32_t row : open.rows_at(settled)) {
        values[row] = decisive ? 1 : 0;
        if (nulls != nullptr) {
          nulls[row] = 0;
        }
      }
      open.drop(settled);
    }
    return result;
  }

  Vector choose_branches(const Step& step, Scope& scope) {
    std::vector<ResultPiece> pieces;
    OpenRows open(scope);
    for (size_t i = 0; i + 1 < step.arguments.size() && open.size() > 0; i += 2) {
      const Selection matched = select(step.arguments[i], open.scope());
      if (!matched.empty()) {
        Scope branch{&open.scope(), matched, matched.size()};
        pieces.push_back({open.rows_at(matched), value(step.arguments[i + 1], branch)});
        open.drop(matched);
      }
    }
    if (open.size() > 0) {
      pieces.push_back({open.rows(), value(step.arguments.back(), open.scope())});
    }
    return pieces.size() == 1 ? pieces[0].values : assemble(step.type, scope.rows, pieces);
  }

  Vector coalesce(const Step& step, Scope& scope) {
    std::vector<ResultPiece> pieces;
    OpenRows open(scope);
    for (size_t i = 0; open.size() > 0; ++i) {
      Vector candidate = value(step.arguments[i], open.scope());
      if (candidate.nulls() == nullptr || i + 1 == step.arguments.size()) {
        pieces.push_back({open.rows(), std::move(candidate)});
        break;
      }
      const Selection present =
          rows_where(candidate.size(), [&](size_t row) { return !candidate.is_null(row); });
      if (!present.empty()) {
        pieces.push_back({open.rows_at(present), candidate.select(present)});
        open.drop(present);
      }
    }
    return pieces.size() == 1 ? pieces[0].values : assemble(step.type, scope.rows, pieces);
  }

  const std::vector<Step>& steps_;
  const Batch& batch_;
};

/// Whether an expression may be computed for values that no row has: it neither fails nor warns.
bool is_harmless(const Expr& expr) {
  constexpr std::array<std::string_view, 14> harmless = {
      "and", "or", "not", "=", "<>", "<", "<=", ">", ">=", "<=>", "in", "isnull", "isnotnull", "like"};
  return expr.kind != ExprKind::call || (std::ranges::find(harmless, expr.name) != harmless.end() &&
                                         std::ranges::all_of(expr.arguments, [](const ExprPtr& argument) {
                                           return is_harmless(*argument);
                                         }));
}

Selection select_rows(const Program& program, const Batch& batch) {
  Scope scope{.rows = batch.rows};
  return Run(program, batch).select(program.roots[0], scope);
}

/// Tests each entry of a dictionary once, instead of each row.
Selection select_by_entries(const Program& program, const Batch& batch, size_t place) {
  const Vector& column = batch.columns[place];
  Batch entries{std::vector<Vector>(batch.columns.size()), column.slot_count()};
  entries.columns[place] = column.with_slots(Selection::range(0, entries.rows));
  std::vector<uint8_t> passes(entries.rows);
  for (const uint32_t slot : select_rows(program, entries)) {
    passes[slot] = 1;
  }
  return rows_where(batch.rows, [passes = passes.data(), slots = column.indices().data()](size_t row) {
    return passes[slots[row]];
  });
}

}  // namespace

struct Evaluator::State {
  Program program;
};

Evaluator::Evaluator(std::span<const ExprPtr> expressions, std::span<const ColumnId> input,
                     const StatementContext& context)
    : state_(std::make_unique<State>(State{compile_program(expressions, input, context)})) {}
Evaluator::Evaluator(Evaluator&&) noexcept = default;
Evaluator::~Evaluator() = default;

Batch Evaluator::evaluate(const Batch& batch) {
  const Program& program = state_->program;
  Run run(program, batch);
  Scope scope{.rows = batch.rows};
  Batch result{.rows = batch.rows};
  result.columns.reserve(program.roots.size());
  for (const StepId root : program.roots) {
    const Step& step = program.steps[root];
    if (step.kind == StepKind::column) {
      result.columns.push_back(batch.columns[step.place]);
    } else {
      result.columns.push_back(batch.rows == 0 ? null_vector(step.type, 0) : run.value(root, scope));
    }
  }
  return result;
}

struct Predicate::State {
  Program program;
  /// The place of the only column that a harmless condition reads.
  std::optional<size_t> only_column;
};

Predicate::Predicate(const ExprPtr& condition, std::span<const ColumnId> input,
                     const StatementContext& context)
    : state_(std::make_unique<State>(State{compile_program({&condition, 1}, input, context)})) {
  if (const ColumnSet columns = columns_of(*condition); columns.size() == 1 && is_harmless(*condition)) {
    state_->only_column = std::ranges::find(input, *columns.begin()) - input.begin();
  }
}
Predicate::Predicate(Predicate&&) noexcept = default;
Predicate::~Predicate() = default;

Selection Predicate::select(const Batch& batch) {
  if (batch.rows == 0) {
    return {};
  }
  if (const std::optional<size_t> place = state_->only_column) {
    const Vector& column = batch.columns[*place];
    if (column.form() == Form::dictionary && 2 * column.slot_count() <= batch.rows) {
      return select_by_entries(state_->program, batch, *place);
    }
  }
  return select_rows(state_->program, batch);
}

Value evaluate_constant(const ExprPtr& expr, const StatementContext& context) {
  if (expr->is_constant()) {
    return expr->value;
  }
  return Evaluator({&expr, 1}, {}, context).evaluate({.rows = 1}).columns[0].value_at(0);
}

}  // namespace hq
