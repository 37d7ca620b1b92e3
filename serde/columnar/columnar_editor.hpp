#pragma once

#include <functional>
#include <memory>

#include "serde/columnar/columnar_kind.hpp"
#include "serde/editing/file_editor.hpp"

namespace hq {

/// The copy has all of the file's columns in their own types, and the updated ones in the table's.
/// `make_writer` gives the writer of the copy; the format that it gets outlives the writer.
std::unique_ptr<FileEditor> make_columnar_editor(
    const ColumnarKind& kind, const EditRequest& request,
    const std::function<std::unique_ptr<RecordWriter>(const RowFormat&)>& make_writer,
    const StatementContext& context);

}  // namespace hq
