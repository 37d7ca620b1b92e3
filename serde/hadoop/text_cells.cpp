#include "serde/hadoop/text_cells.hpp"

#include <fmt/core.h>

#include "serde/text/misread_log.hpp"

namespace hq {

TextFormat read_cell_format(const RowFormat& format) {
  TextFormat text = read_text_format(format);
  if (!text.lines.encoding.empty()) {
    throw unsupported(fmt::format("serialization.encoding outside text files, as in {},", format.subject));
  }
  return text;
}

Vector TextCellDecoder::decode(size_t field, std::span<const std::string_view> cells, const Selection& rows,
                               const FileRange& range) {
  const Field& column = format_.columns[field];
  VectorBuilder values(column.type, rows.size());
  uint64_t unfit = 0;
  std::string_view first_unfit;
  for (const uint32_t row : rows) {
    if (cells[row].data() == nullptr) {
      values.add_null();
    } else if (!decoder_.add(cells[row], values) && unfit++ == 0) {
      first_unfit = cells[row];
    }
  }
  if (unfit > 0 && warnings_ != nullptr) {
    constexpr int offset_bits = 40;
    warnings_->add(
        {.key = fmt::format("unfit cell {} {}", format_.subject, field),
         .text = fmt::format("In column {} of {}, {{count}} value(s) are no {} and were read as NULL. The "
                             "first is {} in {}",
                             column.name, format_.subject, column.type.name(), quote_value(first_unfit),
                             range.file.path),
         .count = unfit,
         .rank = range.file_number << offset_bits | range.begin});
  }
  return values.finish();
}

void warn_of_separator(const TextFormat& format, size_t field, Warnings& warnings) {
  warnings.add(
      {.text = fmt::format("A value written to column {} of {} holds a separator, and will not be read back "
                           "as it was. ESCAPED BY keeps such values whole",
                           format.columns[field].name, format.subject)});
}

}  // namespace hq
