#include "actors/tasks/operators/join_probe.hpp"

#include <algorithm>
#include <optional>

#include "actors/tasks/operators/column_places.hpp"

namespace hq {
namespace {

bool tests_existence(JoinKind kind) {
  return kind == JoinKind::semi || kind == JoinKind::anti || kind == JoinKind::mark;
}

/// In such a join all build rows of a key share their fate, so a probe marks only the first of them. Marking
/// all would take quadratic time when both sides repeat a key.
bool marks_first_of_key(const HashJoin& join) {
  return tests_existence(join.kind) && !join.residual;
}

Selection rows_flagged(std::span<const uint8_t> flags, bool wanted, size_t first_row = 0) {
  Selection rows(flags.size());
  size_t count = 0;
  for (size_t row = 0; row < flags.size(); ++row) {
    rows.data()[count] = static_cast<uint32_t>(first_row + row);
    count += (flags[row] != 0) == wanted ? 1 : 0;
  }
  rows.shrink(count);
  return rows;
}

class Probe : public PassingOperator {
 public:
  Probe(const JoinTable& table, Operator& next, const StatementContext& context)
      : PassingOperator(next), table_(table), join_(*table.plan().join), matcher_(table, context) {
    const ExchangeSide& side = table.plan().sides[probe_side];
    key_places_ = places_of(ids_of(side.keys), ids_of(side.columns));
  }

  bool wants_more() const override {
    if (table_.rows() == 0 && join_.drops_unmatched_probes()) {
      return false;
    }
    // Which build rows have a match is only known after all probes.
    return join_.has_build_output() || PassingOperator::wants_more();
  }

 protected:
  const JoinTable& table() const { return table_; }
  const HashJoin& join() const { return join_; }
  JoinMatcher& start_matching(const Batch& batch) {
    matcher_.start(batch, keys_of(batch));
    return matcher_;
  }
  Batch keys_of(const Batch& batch) const { return pick_columns(batch, key_places_); }

  void mark_matched(const RowPairs& pairs) const {
    for (const uint32_t row : pairs.build) {
      table_.mark_matched(row);
    }
  }

 private:
  const JoinTable& table_;
  const HashJoin& join_;
  JoinMatcher matcher_;
  std::vector<size_t> key_places_;
};

/// Inner, outer and single joins.
class PairingProbe : public Probe {
 public:
  PairingProbe(const JoinTable& table, Operator& next, const StatementContext& context)
      : Probe(table, next, context), output_(ids_of(join().output), table) {}

  void push(const Batch& batch) override {
    JoinMatcher& matcher = start_matching(batch);
    unreported_ = 0;
    do {
      RowPairs pairs = matcher.next_in_order();
      if (join().has_build_output()) {
        mark_matched(pairs);
      }
      if (join().keeps_unmatched(probe_side)) {
        pairs = with_unmatched(pairs, batch.rows, !matcher.has_more());
      }
      if (pairs.size() > 0) {
        emit(output_.take(batch, pairs));
      }
    } while (matcher.has_more() && wants_more());
  }

 private:
  /// Pairs the probe rows that were passed over with the table's row of NULLs.
  RowPairs with_unmatched(const RowPairs& pairs, size_t probe_rows, bool last) {
    const size_t most = pairs.size() + probe_rows - unreported_;
    RowPairs all{Selection(most), Selection(most)};
    size_t count = 0;
    const auto add = [&](uint32_t probe, size_t build) {
      all.probe.data()[count] = probe;
      all.build.data()[count++] = static_cast<uint32_t>(build);
    };
    for (size_t i = 0; i < pairs.size(); ++i) {
      const uint32_t row = pairs.probe[i];
      if (row < unreported_ && join().kind == JoinKind::single) {
        throw execution_error("Scalar subquery expression returns more than one row");
      }
      for (; unreported_ < row; ++unreported_) {
        add(unreported_, table().rows());
      }
      add(row, pairs.build[i]);
      unreported_ = row + 1;
    }
    for (; last && unreported_ < probe_rows; ++unreported_) {
      add(unreported_, table().rows());
    }
    all.probe.shrink(count);
    all.build.shrink(count);
    return all;
  }

  PairedColumns output_;
  /// The first probe row that has not come out yet.
  uint32_t unreported_ = 0;
};

/// Semi and anti joins whose left side is in the table.
class MarkingProbe : public Probe {
 public:
  using Probe::Probe;

  void push(const Batch& batch) override {
    JoinMatcher& matcher = start_matching(batch);
    std::vector<uint8_t> settled(batch.rows);
    while (matcher.has_more()) {
      const RowPairs pairs =
          marks_first_of_key(join()) ? matcher.next_round(settled) : matcher.next_in_order();
      mark_matched(pairs);
      for (const uint32_t row : pairs.probe) {
        settled[row] = 1;
      }
    }
  }
};

/// Semi, anti and mark joins whose left side probes.
class ExistenceProbe : public Probe {
 public:
  ExistenceProbe(const JoinTable& table, Operator& next, const StatementContext& context)
      : Probe(table, next, context) {
    std::vector<ColumnId> columns = ids_of(table.plan().sides[probe_side].columns);
    if (join().mark) {
      columns.push_back(join().mark->id);
    }
    output_ = places_of(ids_of(join().output), columns);
    if (join().membership) {
      const std::vector<ColumnId> read = column_list_of(*join().membership);
      membership_columns_.emplace(read, table);
      membership_.emplace(std::span(&join().membership, 1), read, context);
    }
  }

  void push(const Batch& batch) override {
    found_.assign(batch.rows, 0);
    unknown_.assign(batch.rows, 0);
    for (JoinMatcher& matcher = start_matching(batch); matcher.has_more();) {
      note(batch, matcher.next_round(found_));
    }
    if (join().kind == JoinKind::mark) {
      Batch marked = batch;
      marked.columns.push_back(marks(batch));
      return emit(pick_columns(marked, output_));
    }
    const Selection rows = rows_flagged(found_, join().kind == JoinKind::semi);
    const Batch output = pick_columns(batch, output_);
    emit(rows.size() == batch.rows ? output : output.select(rows));
  }

 private:
  void note(const Batch& batch, const RowPairs& pairs) {
    if (!membership_ || pairs.size() == 0) {
      for (const uint32_t row : pairs.probe) {
        found_[row] = 1;
      }
      return;
    }
    const Vector equal = membership_->evaluate(membership_columns_->take(batch, pairs)).columns[0];
    for (size_t i = 0; i < pairs.size(); ++i) {
      if (equal.is_null(i)) {
        unknown_[pairs.probe[i]] = 1;
      } else {
        found_[pairs.probe[i]] |= equal.at<uint8_t>(i);
      }
    }
  }

  Vector marks(const Batch& batch) {
    if (join().null_aware && table().rows() > 0) {
      const Vector key = keys_of(batch).columns[0];
      for (size_t row = 0; row < batch.rows; ++row) {
        unknown_[row] = table().has_null_key() || key.is_null(row) ? 1 : 0;
      }
    }
    Vector result = Vector::allocate(TypeKind::boolean, batch.rows);
    std::ranges::copy(found_, result.mutable_values<uint8_t>());
    for (size_t row = 0; row < batch.rows; ++row) {
      if (unknown_[row] > found_[row]) {
        result.set_null(row);
      }
    }
    return result;
  }

  std::vector<size_t> output_;
  std::optional<PairedColumns> membership_columns_;
  std::optional<Evaluator> membership_;
  std::vector<uint8_t> found_;
  std::vector<uint8_t> unknown_;
};

}  // namespace

OperatorPtr make_join_probe(const JoinTable& table, Operator& next, const StatementContext& context) {
  const HashJoin& join = *table.plan().join;
  if (!tests_existence(join.kind)) {
    return std::make_unique<PairingProbe>(table, next, context);
  }
  if (join.build_left) {
    return std::make_unique<MarkingProbe>(table, next, context);
  }
  return std::make_unique<ExistenceProbe>(table, next, context);
}

BuildOutput::BuildOutput(const JoinTable& table, const StatementContext& context)
    : table_(table), matcher_(table, context), output_(ids_of(table.plan().join->output), table) {}

Batch BuildOutput::among(size_t begin, size_t count) {
  const bool wants_matched = table_.plan().join->kind == JoinKind::semi;
  return output_.take_build_rows(rows_flagged(matched_among(begin, count), wants_matched, begin));
}

std::vector<uint8_t> BuildOutput::matched_among(size_t begin, size_t count) {
  std::vector<uint8_t> matched(count);
  if (!marks_first_of_key(*table_.plan().join) || !table_.has_long_chains()) {
    for (size_t i = 0; i < count; ++i) {
      matched[i] = table_.is_matched(static_cast<uint32_t>(begin + i)) ? 1 : 0;
    }
    return matched;
  }
  // Each row looks up the first of its key, as a probe would.
  const Batch keys = table_.keys().slice(begin, count);
  std::vector<uint8_t> settled(count);
  for (matcher_.start(keys, keys); matcher_.has_more();) {
    const RowPairs pairs = matcher_.next_round(settled);
    for (size_t i = 0; i < pairs.size(); ++i) {
      settled[pairs.probe[i]] = 1;
      matched[pairs.probe[i]] |= table_.is_matched(pairs.build[i]) ? 1 : 0;
    }
  }
  return matched;
}

}  // namespace hq
