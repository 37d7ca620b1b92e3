#include "actors/tasks/scan/column_conversion.hpp"

#include <algorithm>

#include "core/functions/kernel_results.hpp"
#include "core/functions/operators/cast.hpp"

namespace hq {
namespace {

/// A reader's nested vectors hold no elements but those of their rows, so whole children are converted.
ColumnConversion nested_conversion(const Type& from, const Type& to, const StatementContext& context) {
  std::vector<ColumnConversion> conversions;
  for (size_t i = 0; i < std::min(from.fields().size(), to.fields().size()); ++i) {
    conversions.push_back(make_column_conversion(from.fields()[i].type, to.fields()[i].type, context));
  }
  return [to, conversions = std::move(conversions)](const Vector& stored) {
    const Vector source = stored.flatten();
    const size_t rows = source.size();
    std::vector<Vector> children;
    for (size_t i = 0; i < to.fields().size(); ++i) {
      children.push_back(i < conversions.size() ? conversions[i](source.children()[i])
                                                : null_vector(to.fields()[i].type, rows));
    }
    const bool is_list = to.storage() == Storage::list;
    Vector result =
        is_list ? Vector::list(to, rows, children[0]) : Vector::record(to, rows, std::move(children));
    if (is_list) {
      std::copy_n(source.values<ListEntry>(), rows, result.mutable_values<ListEntry>());
    }
    inherit_nulls(result, source);
    return result;
  };
}

}  // namespace

ColumnConversion make_column_conversion(const Type& from, const Type& to, const StatementContext& context) {
  if (from == to) {
    return [](const Vector& stored) { return stored; };
  }
  if (!from.is_primitive() && from.kind() == to.kind()) {
    return nested_conversion(from, to, context);
  }
  return [to, cast = cast_kernel(from, to, context)](const Vector& stored) {
    return stored.size() == 0 ? null_vector(to, 0) : cast({&stored, 1}, stored.size());
  };
}

}  // namespace hq
