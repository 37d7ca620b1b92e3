#pragma once

#include <span>
#include <string_view>

#include "serde/serde.hpp"
#include "serde/text/field_decoder.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// `read_text_format` for fields that are not in a text file. Throws for a `serialization.encoding`.
TextFormat read_cell_format(const RowFormat& format);

/// Reads the text of fields that a container has already cut apart. One task owns it.
class TextCellDecoder {
 public:
  /// `format` outlives it.
  TextCellDecoder(const TextFormat& format, const ReadRequest& request, const StatementContext& context)
      : format_(format), decoder_(format, context), warnings_(request.warn ? &context.warnings : nullptr) {}

  /// A cell without `data()` is missing. It warns of text that does not fit the field's type.
  Vector decode(size_t field, std::span<const std::string_view> cells, const Selection& rows,
                const FileRange& range);

 private:
  const TextFormat& format_;
  FieldDecoder decoder_;
  Warnings* warnings_;
};

/// Warns that a value which was written holds a separator.
void warn_of_separator(const TextFormat& format, size_t field, Warnings& warnings);

}  // namespace hq
