#include "core/functions/aggregates/summary.hpp"

#include <utility>

#include "core/functions/aggregates/families.hpp"

namespace hq {
namespace {

class SummaryAccumulator final : public Accumulator {
 public:
  SummaryAccumulator(Type partial, Type result, std::function<std::unique_ptr<Summary>()> make_summary)
      : partial_(std::move(partial)), result_(std::move(result)), make_summary_(std::move(make_summary)) {}

  void resize(size_t groups) override { summaries_.resize(groups); }

  void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) override {
    for (size_t row = 0; row < groups.size(); ++row) {
      if (!arguments[0].is_null(row)) {
        change(groups[row], [&](Summary& summary) { summary.add(arguments[0], row); });
      }
    }
  }

  void merge(const Vector& partials, std::span<const uint32_t> groups) override {
    const Vector values = partials.children()[0].field(0);
    const Vector weights = partials.children()[0].field(1);
    for (size_t row = 0; row < groups.size(); ++row) {
      const ListEntry list = partials.at<ListEntry>(row);
      for (size_t entry = list.offset; entry < list.offset + list.length; ++entry) {
        change(groups[row],
               [&](Summary& summary) { summary.merge_entry(values, entry, weights.at<double>(entry)); });
      }
    }
  }

  Vector partial(size_t begin, size_t count) const override {
    VectorBuilder lists(partial_, count);
    for (const auto& summary : std::span(summaries_).subspan(begin, count)) {
      if (summary) {
        summary->write_entries(lists.child());
      }
      lists.end_list();
    }
    return lists.finish();
  }

  Vector finish(size_t begin, size_t count) const override {
    VectorBuilder results(result_, count);
    for (const auto& summary : std::span(summaries_).subspan(begin, count)) {
      summary ? summary->write_result(results) : results.add_null();
    }
    return results.finish();
  }

  size_t bytes() const override { return (summaries_.capacity() * sizeof(void*)) + summary_bytes_; }

 private:
  template <class Change>
  void change(uint32_t group, Change apply) {
    std::unique_ptr<Summary>& summary = summaries_[group];
    if (summary) {
      summary_bytes_ -= summary->bytes();
    } else {
      summary = make_summary_();
    }
    apply(*summary);
    summary_bytes_ += summary->bytes();
  }

  Type partial_;
  Type result_;
  std::function<std::unique_ptr<Summary>()> make_summary_;
  std::vector<std::unique_ptr<Summary>> summaries_;
  size_t summary_bytes_ = 0;
};

}  // namespace

BoundAggregate bind_summary(std::vector<Type> parameters, const Type& entry_value, const Type& result,
                            std::function<std::unique_ptr<Summary>()> make_summary) {
  const Type partial = Type::array(Type::structure({{"value", entry_value}, {"weight", TypeKind::float64}}));
  return {std::move(parameters), partial, result,
          accumulator_factory<SummaryAccumulator>(partial, result, std::move(make_summary))};
}

}  // namespace hq
