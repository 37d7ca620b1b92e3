#include "actors/tasks/operators/row_operators.hpp"

#include <algorithm>
#include <utility>

#include "actors/tasks/operators/column_places.hpp"
#include "core/functions/evaluator.hpp"
#include "core/functions/registry.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

class FilterOperator : public PassingOperator {
 public:
  FilterOperator(const Filter& filter, const OperatorSite& site)
      : PassingOperator(site.next), predicate_(make_and(filter.conditions), site.input, site.context) {}

  void push(const Batch& batch) override {
    const Selection rows = predicate_.select(batch);
    if (rows.size() == batch.rows) {
      emit(batch);
    } else if (!rows.empty()) {
      emit(batch.select(rows));
    }
  }

 private:
  Predicate predicate_;
};

/// A Select has one variant, an Expand several.
class ProjectOperator : public PassingOperator {
 public:
  ProjectOperator(std::span<const std::vector<ExprPtr>> variants, const OperatorSite& site)
      : PassingOperator(site.next),
        variants_(variants.size()),
        evaluator_(all_of(variants), site.input, site.context) {}

  void push(const Batch& batch) override {
    const Batch all = evaluator_.evaluate(batch);
    if (variants_ == 1) {
      return emit(all);
    }
    for (size_t variant = 0; variant < variants_; ++variant) {
      const size_t width = all.columns.size() / variants_;
      const auto columns = std::span(all.columns).subspan(variant * width, width);
      emit({{columns.begin(), columns.end()}, batch.rows});
    }
  }

 private:
  /// One evaluator computes what the variants have in common once.
  static std::vector<ExprPtr> all_of(std::span<const std::vector<ExprPtr>> variants) {
    std::vector<ExprPtr> all;
    for (const std::vector<ExprPtr>& variant : variants) {
      all.insert(all.end(), variant.begin(), variant.end());
    }
    return all;
  }

  size_t variants_;
  Evaluator evaluator_;
};

/// Adds a row of NULLs for each of `input_rows` that gave none.
GeneratedRows with_outer_rows(const GeneratedRows& generated, size_t input_rows) {
  const auto null_row = static_cast<uint32_t>(generated.rows.rows);
  std::vector<uint32_t> sources;
  std::vector<uint32_t> rows;
  for (uint32_t source = 0, next = 0; source < input_rows; ++source) {
    if (next == null_row || generated.sources[next] != source) {
      sources.push_back(source);
      rows.push_back(null_row);
    }
    for (; next < null_row && generated.sources[next] == source; ++next) {
      sources.push_back(source);
      rows.push_back(next);
    }
  }
  Batch padded;
  for (const Vector& column : generated.rows.columns) {
    VectorBuilder builder(column.type(), null_row + 1);
    builder.append(column);
    builder.add_null();
    padded.columns.push_back(builder.finish());
  }
  return {padded.select(Selection::of(rows)), Selection::of(sources)};
}

class LateralViewOperator : public PassingOperator {
 public:
  LateralViewOperator(const LateralView& view, const OperatorSite& site)
      : PassingOperator(site.next),
        outer_(view.outer),
        batch_rows_(site.context.batch_rows),
        arguments_(view.arguments, site.input, site.context),
        function_(
            builtin_functions().table(view.function)->bind({view.function, view.arguments, site.context})) {
    std::vector<ColumnId> columns(site.input.begin(), site.input.end());
    for (const Column& column : view.generated) {
      columns.push_back(column.id);
    }
    output_ = places_of(site.output, columns);
    last_row_.columns.resize(site.input.size());
  }

  void push(const Batch& batch) override {
    GeneratedRows generated = function_.generate(arguments_.evaluate(batch).columns, batch.rows);
    if (outer_) {
      generated = with_outer_rows(generated, batch.rows);
    }
    if (function_.finish) {
      last_row_ = batch.slice(batch.rows - 1, 1);
    }
    emit_joined(batch.select(generated.sources), generated.rows);
  }

  /// As in Hive, the rows that a function gives at the end go with the last row that it got.
  void finish() override {
    const bool lacks_input = last_row_.rows == 0 && std::ranges::any_of(output_, [&](size_t place) {
                               return place < last_row_.columns.size();
                             });
    if (!function_.finish || lacks_input) {
      return;
    }
    const Batch generated = function_.finish();
    Batch repeated{last_row_.columns, generated.rows};
    for (size_t i = 0; last_row_.rows > 0 && i < repeated.columns.size(); ++i) {
      repeated.columns[i] = repeated.columns[i].repeat(0, generated.rows);
    }
    emit_joined(std::move(repeated), generated);
  }

 private:
  void emit_joined(Batch joined, const Batch& generated) {
    joined.columns.insert(joined.columns.end(), generated.columns.begin(), generated.columns.end());
    const Batch result = pick_columns(joined, output_);
    for (size_t begin = 0; begin < result.rows && wants_more(); begin += batch_rows_) {
      emit(result.slice(begin, std::min(batch_rows_, result.rows - begin)));
    }
  }

  bool outer_;
  size_t batch_rows_;
  Evaluator arguments_;
  BoundTableFunction function_;
  std::vector<size_t> output_;
  Batch last_row_;
};

class LimitOperator : public PassingOperator {
 public:
  LimitOperator(const Limit& limit, Operator& next) : PassingOperator(next), left_(limit) {}

  void push(const Batch& batch) override {
    const size_t skipped = std::min<uint64_t>(left_.offset, batch.rows);
    const size_t taken = std::min<uint64_t>(left_.count, batch.rows - skipped);
    left_.offset -= skipped;
    left_.count -= taken;
    if (taken > 0) {
      emit(taken == batch.rows ? batch : batch.slice(skipped, taken));
    }
  }

  bool wants_more() const override { return left_.count > 0 && PassingOperator::wants_more(); }

 private:
  Limit left_;
};

class ForkOperator : public Operator {
 public:
  explicit ForkOperator(std::vector<Operator*> branches) : branches_(std::move(branches)) {}

  void push(const Batch& batch) override {
    for (Operator* branch : branches_) {
      if (branch->wants_more()) {
        branch->push(batch);
      }
    }
  }

  void end_split() override {
    for (Operator* branch : branches_) {
      branch->end_split();
    }
  }

  bool wants_more() const override { return std::ranges::any_of(branches_, &Operator::wants_more); }

 private:
  std::vector<Operator*> branches_;
};

}  // namespace

OperatorPtr make_filter(const Filter& filter, const OperatorSite& site) {
  return std::make_unique<FilterOperator>(filter, site);
}

OperatorPtr make_select(const Select& select, const OperatorSite& site) {
  std::vector<ExprPtr> exprs;
  for (const Projection& projection : select.projections) {
    exprs.push_back(projection.expr);
  }
  return std::make_unique<ProjectOperator>(std::span(&exprs, 1), site);
}

OperatorPtr make_expand(const Expand& expand, const OperatorSite& site) {
  return std::make_unique<ProjectOperator>(expand.variants, site);
}

OperatorPtr make_lateral_view(const LateralView& view, const OperatorSite& site) {
  return std::make_unique<LateralViewOperator>(view, site);
}

OperatorPtr make_limit(const Limit& limit, const OperatorSite& site) {
  return std::make_unique<LimitOperator>(limit, site.next);
}

OperatorPtr make_fork(std::vector<Operator*> branches) {
  return std::make_unique<ForkOperator>(std::move(branches));
}

}  // namespace hq
