#include "core/functions/strings/tuple.hpp"

#include <string>
#include <utility>

#include "core/functions/arguments.hpp"

namespace hq {

BoundTableFunction bind_tuple(const CallSite& site, TupleKernel kernel) {
  require_argument_count(site, 2, any_number);
  BoundTableFunction bound;
  for (size_t i = 0; i < site.arguments.size(); ++i) {
    if (const Type& type = site.arguments[i]->type; !type.is_text() && !type.is(TypeKind::null)) {
      throw argument_type_error(site, i, "a string");
    }
    bound.parameters.emplace_back(TypeKind::string);
    if (i > 0) {
      bound.columns.push_back({"c" + std::to_string(i - 1), TypeKind::string});
    }
  }
  bound.generate = [kernel = std::move(kernel)](std::span<const Vector> arguments, size_t rows) {
    std::vector<VectorBuilder> columns;
    for (size_t i = 1; i < arguments.size(); ++i) {
      columns.emplace_back(TypeKind::string, rows);
    }
    kernel(arguments, rows, columns);
    GeneratedRows generated{{{}, rows}, Selection::range(0, rows)};
    for (VectorBuilder& column : columns) {
      generated.rows.columns.push_back(column.finish());
    }
    return generated;
  };
  return bound;
}

}  // namespace hq
