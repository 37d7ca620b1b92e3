#pragma once

#include <span>
#include <vector>

#include "core/expr.hpp"
#include "serde/columnar/module_interface.hpp"

namespace hq {

/// A column of a scan's filters, and the field of a file that holds it.
struct StoredColumn {
  ColumnId id = 0;
  size_t field = 0;
  Type stored_type;
};

/// What the filters imply for single fields, as far as a file's statistics can answer it.
std::vector<ColumnTest> column_tests(std::span<const ExprPtr> filters, std::span<const StoredColumn> columns);

}  // namespace hq
