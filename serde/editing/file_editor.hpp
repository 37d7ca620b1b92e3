#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "serde/serde.hpp"

namespace hq {

struct EditRequest {
  RowFormat format;
  FileStatus file;
  /// Those that an update sets, as ascending places in `format.columns`.
  std::vector<size_t> columns;
};

/// Writes a copy of a file in which some rows are left out or have new values. It goes through the rows once,
/// as a reader gives them. All else that the file holds reaches the copy, even what the table cannot read; an
/// editor that could not keep it throws. One task owns it. The request and the context outlive it.
class FileEditor {
 public:
  virtual ~FileEditor() = default;

  /// Leaves the next `rows` rows as they are, or as many as are left.
  virtual void keep(uint64_t rows) = 0;
  /// Leaves out the next row.
  virtual void remove() = 0;
  /// Gives the next row the values of a row of `values`, which has the request's columns in their types.
  virtual void update(const Batch& values, size_t row) = 0;
  /// Keeps the rest and finishes the output. False if the copy holds nothing that is worth a file.
  virtual bool finish() = 0;
};

/// Refuses an edit that would lose or garble something.
Error unsafe_edit_error(const EditRequest& request, std::string_view reason);
/// For an edit of a row after the file's last.
Error missing_row_error(const EditRequest& request);

}  // namespace hq
