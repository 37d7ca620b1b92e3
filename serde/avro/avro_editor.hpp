#pragma once

#include <memory>

#include "serde/avro/schema.hpp"
#include "serde/editing/file_editor.hpp"

namespace hq::avro {

/// The copy has the file's own schema if that can hold the new values, and else the table's, `wanted`.
std::unique_ptr<FileEditor> make_avro_editor(const SerDe& serde, const Schema& wanted,
                                             const EditRequest& request, std::unique_ptr<ByteSink> output,
                                             const StatementContext& context);

}  // namespace hq::avro
