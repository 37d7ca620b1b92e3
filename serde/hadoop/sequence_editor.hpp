#pragma once

#include <memory>

#include "serde/editing/record_patch.hpp"
#include "serde/hadoop/sequence_file.hpp"

namespace hq {

/// Copies the records of a SequenceFile, each of which is one row.
std::unique_ptr<FileEditor> make_sequence_editor(const EditRequest& request,
                                                 std::unique_ptr<RecordPatch> patch,
                                                 std::unique_ptr<ByteSink> output,
                                                 const StatementContext& context);

/// Decodes a record and encodes it with the new values. It refuses one of which that would lose a part.
std::unique_ptr<RecordPatch> make_recoding_patch(const RecordCodec& codec, const EditRequest& request,
                                                 const StatementContext& context);

/// Throws unless `reader`, which may pass over records, gives a row for each.
void check_row_for_each_record(RecordReader& reader, const EditRequest& request);

}  // namespace hq
