#pragma once

#include <cstdint>
#include <deque>
#include <initializer_list>
#include <string>
#include <variant>
#include <vector>

#include "hq/rows.hpp"
#include "tools/net/hs2_types.h"

namespace hq::server {

/// A value in one of the forms that HiveServer2 sends. Booleans are integers; whatever is no number is text.
using Datum = std::variant<std::nullptr_t, int64_t, double, std::string>;

/// The rows of a result that wait to be fetched. Those that have been stay too while they are few, so that a
/// client can go back to the first.
class ResultRows {
 public:
  explicit ResultRows(std::vector<Field> fields = {}) : fields_(std::move(fields)) {}

  const std::vector<Field>& fields() const { return fields_; }
  void add(const RowBatch& batch);
  /// Columns at the end that are left out are NULL.
  void add(std::initializer_list<Datum> row);

  size_t waiting_rows() const;
  size_t bytes() const { return bytes_; }
  /// The next rows, up to `most`.
  wire::RowSet take(size_t most);
  /// False if the first rows are gone.
  bool rewind();

 private:
  void push(Datum datum);

  std::vector<Field> fields_;
  /// Row after row.
  std::deque<Datum> cells_;
  size_t bytes_ = 0;
  /// The numbers of the first row in `cells_`, and of the next to be taken.
  size_t first_ = 0;
  size_t next_ = 0;
};

}  // namespace hq::server
