#include "serde/hadoop/delimited_records.hpp"

#include <algorithm>

#include "serde/editing/record_patch.hpp"
#include "serde/hadoop/sequence_file.hpp"
#include "serde/hadoop/text_cells.hpp"
#include "serde/text/field_encoder.hpp"

namespace hq {
namespace {

class DelimitedDecoder final : public RecordDecoder {
 public:
  DelimitedDecoder(const TextFormat& format, const ReadRequest& request, const StatementContext& context)
      : format_(format),
        decoder_(format, request, context),
        cells_(request.columns.empty() ? 0 : *std::ranges::max_element(request.columns) + 1) {}

  void load(std::span<const std::string_view> records, const FileRange& range) override {
    range_ = &range;
    for (std::vector<std::string_view>& cells : cells_) {
      cells.assign(records.size(), {});
    }
    for (size_t row = 0; row < records.size(); ++row) {
      size_t start = 0;
      for (size_t field = 0; field < cells_.size() && start <= records[row].size(); ++field) {
        const bool takes_rest = format_.last_column_takes_rest && field + 1 == format_.columns.size();
        const std::string_view rest = records[row].substr(start);
        cells_[field][row] = takes_rest ? rest : rest.substr(0, find_separator(rest));
        start += cells_[field][row].size() + 1;
      }
    }
  }

  Vector decode(size_t field, const Selection& rows) override {
    return decoder_.decode(field, cells_[field], rows, *range_);
  }

 private:
  size_t find_separator(std::string_view text) const {
    if (!format_.lines.escape) {
      return text.find(format_.lines.separator);
    }
    size_t end = 0;
    while (end < text.size() && text[end] != format_.lines.separator) {
      end += text[end] == format_.lines.escape ? 2 : 1;
    }
    return end;
  }

  const TextFormat& format_;
  TextCellDecoder decoder_;
  /// By field, up to the last that is wanted, and by row.
  std::vector<std::vector<std::string_view>> cells_;
  const FileRange* range_ = nullptr;
};

RecordEncoder delimited_encoder(const TextFormat& format, const StatementContext& context) {
  return [&format, &context, encoder = FieldEncoder(format, context)](std::string& out, const Batch& batch,
                                                                      size_t row) mutable {
    for (size_t field = 0; field < batch.columns.size(); ++field) {
      out.append(field == 0 ? 0 : 1, format.lines.separator);
      const size_t start = out.size();
      const bool is_safe = encoder.append(out, batch.columns[field], row);
      const bool may_hold_separator =
          format.lines.escape || (format.last_column_takes_rest && field + 1 == batch.columns.size());
      if (!is_safe || (!may_hold_separator && out.find(format.lines.separator, start) != std::string::npos)) {
        warn_of_separator(format, field, context.warnings);
      }
    }
  };
}

}  // namespace

std::unique_ptr<const SerDe> make_delimited_sequence_file_serde(const RowFormat& format) {
  const auto text = std::make_shared<const TextFormat>(read_cell_format(format));
  RecordCodec codec{.is_text = true};
  codec.make_decoder = [text](const ReadRequest& request, const StatementContext& context) {
    return std::make_unique<DelimitedDecoder>(*text, request, context);
  };
  codec.make_encoder = [text](const StatementContext& context) { return delimited_encoder(*text, context); };
  codec.make_patch = [text](const EditRequest& request, const StatementContext& context) {
    return make_delimited_patch(*text, std::string(1, text->lines.separator), request, context);
  };
  return make_sequence_file_serde(format, std::move(codec));
}

}  // namespace hq
