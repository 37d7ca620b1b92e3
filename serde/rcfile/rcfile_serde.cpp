#include "serde/rcfile/rcfile_serde.hpp"

#include <algorithm>
#include <utility>

#include "serde/editing/file_editor.hpp"
#include "serde/hadoop/text_cells.hpp"
#include "serde/lazy_binary/binary_values.hpp"
#include "serde/rcfile/row_groups.hpp"
#include "serde/text/field_encoder.hpp"

namespace hq {
namespace {

/// An empty binary cell is NULL, so an empty string is this byte, which is not UTF-8.
constexpr std::string_view empty_string_cell = "\xBF";

struct RcFileFormat {
  RowFormat rows;
  /// Nothing if the cells are binary.
  std::optional<TextFormat> text;
};

template <class Read>
auto reading_rcfile(const FileStatus& file, Read read) {
  return naming_file(file, "an RCFile", read);
}

Vector decode_binary_cells(const Field& column, std::span<const std::string_view> cells,
                           const Selection& rows) {
  VectorBuilder values(column.type, rows.size());
  const bool is_string = column.type.is(TypeKind::string);
  try {
    for (const uint32_t row : rows) {
      const std::string_view cell = cells[row];
      cell.empty() ? values.add_null()
                   : add_binary_body(is_string && cell == empty_string_cell ? "" : cell, values);
    }
  } catch (const Error& error) {
    throw execution_error(
        fmt::format("in column {}, {}. It may have been written with another type, or as text by "
                    "ColumnarSerDe",
                    column.name, error.message()));
  }
  return values.finish();
}

class RcFileReader final : public RecordReader {
 public:
  RcFileReader(const RcFileFormat& format, const ReadRequest& request, const StatementContext& context)
      : format_(format),
        fields_(request.columns),
        batch_rows_(context.batch_rows),
        cells_(format.rows.columns.size()) {
    if (format.text) {
      text_decoder_.emplace(*format.text, request, context);
    }
  }

  void open(const FileRange& range) override {
    range_ = range;
    first_row_ = rows_ = group_rows_ = 0;
    reading_rcfile(range.file, [&] { input_.emplace(range); });
  }

  std::optional<size_t> next() override {
    first_row_ += std::exchange(rows_, 0);
    if (first_row_ == group_rows_) {
      const std::optional<size_t> rows = reading_rcfile(range_.file, [&] { return input_->next_group(); });
      if (!rows) {
        return std::nullopt;
      }
      first_row_ = 0;
      group_rows_ = *rows;
    }
    for (const size_t field : fields_) {
      cells_[field].clear();
    }
    rows_ = std::min(batch_rows_, group_rows_ - first_row_);
    return rows_;
  }

  Vector decode(size_t column, const Selection& rows) override {
    const size_t field = fields_[column];
    std::vector<std::string_view>& cells = cells_[field];
    return reading_rcfile(range_.file, [&] {
      if (cells.empty()) {
        cells.resize(rows_);
        input_->read_cells(field, first_row_, cells);
      }
      return text_decoder_ ? text_decoder_->decode(field, cells, rows, range_)
                           : decode_binary_cells(format_.rows.columns[field], cells, rows);
    });
  }

  Vector offsets(const Selection& rows) override {
    return Vector::constant(TypeKind::bigint, Value(static_cast<int64_t>(input_->group_start())),
                            rows.size());
  }

  uint64_t position() const override { return input_ ? input_->group_end() : 0; }

 private:
  const RcFileFormat& format_;
  std::vector<size_t> fields_;
  size_t batch_rows_;
  std::optional<TextCellDecoder> text_decoder_;
  FileRange range_;
  std::optional<RowGroupInput> input_;
  size_t group_rows_ = 0;
  // The batch, within its group.
  size_t first_row_ = 0;
  size_t rows_ = 0;
  /// By field; empty until it is decoded.
  std::vector<std::vector<std::string_view>> cells_;
};

class CellEncoder {
 public:
  CellEncoder(const RcFileFormat& format, const StatementContext& context)
      : format_(format), warnings_(context.warnings) {
    if (format.text) {
      text_encoder_.emplace(*format.text, context);
    }
  }

  void append(std::string& out, size_t field, const Vector& values, size_t row) {
    if (!text_encoder_) {
      append_binary_cell(out, field, values, row);
    } else if (!text_encoder_->append(out, values, row)) {
      warn_of_separator(*format_.text, field, warnings_);
    }
  }

 private:
  void append_binary_cell(std::string& out, size_t field, const Vector& values, size_t row) {
    if (values.is_null(row)) {
      return;
    }
    const size_t start = out.size();
    append_binary_body(out, values, row);
    if (out.size() == start && values.type().is(TypeKind::string)) {
      out += empty_string_cell;
    } else if (out.size() == start) {
      warnings_.add({.text = fmt::format(
                         "An empty {} written to column {} of {} becomes NULL, as binary RCFiles have "
                         "no form for it. ColumnarSerDe keeps it",
                         values.type().name(), format_.rows.columns[field].name, format_.rows.subject)});
    }
  }

  const RcFileFormat& format_;
  Warnings& warnings_;
  std::optional<FieldEncoder> text_encoder_;
};

class RcFileWriter final : public RecordWriter {
 public:
  RcFileWriter(const RcFileFormat& format, std::unique_ptr<ByteSink> sink, const StatementContext& context)
      : encoder_(format, context),
        output_(std::move(sink), format.rows.columns.size(), output_codec(context.settings)) {}

  void write_rows(const Batch& batch, std::span<const uint32_t> rows) override {
    for (const uint32_t row : rows) {
      for (size_t field = 0; field < batch.columns.size(); ++field) {
        encoder_.append(output_.bytes(field), field, batch.columns[field], row);
        output_.end_cell(field);
      }
      output_.end_row();
    }
  }

  void pause() override { output_.flush().pause(); }
  void finish() override { output_.flush().finish(); }

 private:
  CellEncoder encoder_;
  RowGroupOutput output_;
};

/// Copies the bytes of every cell that is not updated.
class RcFileEditor final : public FileEditor {
 public:
  RcFileEditor(const RcFileFormat& format, const EditRequest& request, std::unique_ptr<ByteSink> sink,
               const StatementContext& context)
      : request_(request),
        context_(context),
        null_cell_(format.text ? format.text->null_text : ""),
        encoder_(format, context),
        input_({request.file, 0, request.file.size}),
        cells_(std::max(input_.column_count(), request.columns.empty() ? 0 : request.columns.back() + 1)),
        output_(std::move(sink), cells_.size(), input_.codec()) {}

  void keep(uint64_t rows) override {
    for (; rows > 0 && reach_row(); --rows) {
      write_row({}, 0);
    }
  }

  void remove() override { take_row(); }
  void update(const Batch& values, size_t row) override { write_row(values.columns, row); }

  bool finish() override {
    keep(UINT64_MAX);
    output_.flush().finish();
    return has_rows_;
  }

 private:
  bool reach_row() {
    while (next_row_ == group_rows_) {
      context_.throw_if_cancelled();
      const std::optional<size_t> rows = reading_rcfile(request_.file, [&] { return input_.next_group(); });
      if (!rows) {
        return false;
      }
      next_row_ = 0;
      group_rows_ = *rows;
    }
    return true;
  }

  void take_row() {
    if (!reach_row()) {
      throw missing_row_error(request_);
    }
    reading_rcfile(request_.file, [&] {
      for (size_t field = 0; field < cells_.size(); ++field) {
        input_.read_cells(field, next_row_, {&cells_[field], 1});
      }
    });
    ++next_row_;
  }

  /// `updates` is empty, or has the request's columns.
  void write_row(std::span<const Vector> updates, size_t row) {
    take_row();
    for (size_t field = 0, update = 0; field < cells_.size(); ++field) {
      if (update < updates.size() && request_.columns[update] == field) {
        encoder_.append(output_.bytes(field), field, updates[update++], row);
      } else {
        output_.bytes(field) += field < input_.column_count() ? cells_[field] : null_cell_;
      }
      output_.end_cell(field);
    }
    output_.end_row();
    has_rows_ = true;
  }

  const EditRequest& request_;
  const StatementContext& context_;
  std::string null_cell_;
  CellEncoder encoder_;
  RowGroupInput input_;
  size_t group_rows_ = 0;
  size_t next_row_ = 0;
  /// Of the row that was taken last.
  std::vector<std::string_view> cells_;
  RowGroupOutput output_;
  bool has_rows_ = false;
};

class RcFileSerDe final : public SerDe {
 public:
  explicit RcFileSerDe(RcFileFormat format) : format_(std::move(format)) {}

  bool can_split(const FileStatus& /*file*/) const override { return true; }

  /// An estimate, from the first row group.
  std::optional<uint64_t> stored_row_count(const FileStatus& file) const override {
    return reading_rcfile(file, [&] {
      RowGroupInput input({file, 0, file.size});
      const size_t rows = input.next_group().value_or(0);
      return extrapolate_rows(file, rows, input.group_end());
    });
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    require_format_class(format_.rows, format_.rows.storage.input_format, "RCFileInputFormat");
    return std::make_unique<RcFileReader>(format_, request, context);
  }

  std::string file_extension(const Settings& /*settings*/) const override { return ""; }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    require_format_class(format_.rows, format_.rows.storage.output_format, "RCFileOutputFormat");
    return std::make_unique<RcFileWriter>(format_, std::move(output), context);
  }

  std::unique_ptr<FileEditor> make_editor(const EditRequest& request, std::unique_ptr<ByteSink> output,
                                          const StatementContext& context) const override {
    return std::make_unique<RcFileEditor>(format_, request, std::move(output), context);
  }

 private:
  RcFileFormat format_;
};

}  // namespace

std::unique_ptr<const SerDe> make_text_rcfile_serde(const RowFormat& format) {
  return std::make_unique<RcFileSerDe>(RcFileFormat{format, read_cell_format(format)});
}

std::unique_ptr<const SerDe> make_binary_rcfile_serde(const RowFormat& format) {
  return std::make_unique<RcFileSerDe>(RcFileFormat{format});
}

}  // namespace hq
