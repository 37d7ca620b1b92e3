#include "serde/hadoop/sequence_file.hpp"

#include <algorithm>

#include "serde/hadoop/sequence_editor.hpp"
#include "serde/hadoop/sequence_records.hpp"
#include "serde/text/line_serde.hpp"

namespace hq {
namespace {

template <class Read>
auto reading_sequence_file(const FileStatus& file, Read read) {
  return naming_file(file, "a SequenceFile", read);
}

class SequenceReader : public RecordReader {
 public:
  explicit SequenceReader(const StatementContext& context) : batch_rows_(context.batch_rows) {}

  void open(const FileRange& range) override {
    range_ = range;
    reading_sequence_file(range.file, [&] { input_.emplace(range); });
  }

  Vector offsets(const Selection& rows) override {
    Vector offsets = Vector::allocate(TypeKind::bigint, rows.size());
    std::transform(rows.begin(), rows.end(), offsets.mutable_values<int64_t>(), [&](uint32_t row) {
      return static_cast<int64_t>(input_->offsets()[first_record_ + row]);
    });
    return offsets;
  }

  uint64_t position() const override { return input_ ? input_->position() : 0; }

 protected:
  std::span<const std::string_view> next_records() { return input_->next(batch_rows_); }

  FileRange range_;
  /// Which of the latest records is the batch's first.
  size_t first_record_ = 0;

 private:
  size_t batch_rows_;
  std::optional<SequenceInput> input_;
};

class DecodingReader final : public SequenceReader {
 public:
  DecodingReader(const RecordCodec& codec, const ReadRequest& request, const StatementContext& context)
      : SequenceReader(context), fields_(request.columns), decoder_(codec.make_decoder(request, context)) {}

  std::optional<size_t> next() override {
    return reading_sequence_file(range_.file, [&] {
      const std::span<const std::string_view> records = next_records();
      decoder_->load(records, range_);
      return records.empty() ? std::nullopt : std::optional(records.size());
    });
  }

  Vector decode(size_t column, const Selection& rows) override {
    return reading_sequence_file(range_.file, [&] { return decoder_->decode(fields_[column], rows); });
  }

 private:
  std::vector<size_t> fields_;
  std::unique_ptr<RecordDecoder> decoder_;
};

class RecordsAsLines final : public SequenceReader {
 public:
  RecordsAsLines(std::unique_ptr<RecordReader> reader, const StatementContext& context)
      : SequenceReader(context), reader_(std::move(reader)) {}

  void open(const FileRange& range) override {
    SequenceReader::open(range);
    lines_.clear();
  }

  std::optional<size_t> next() override {
    return reading_sequence_file(range_.file, [&]() -> std::optional<size_t> {
      first_record_ += rows_;
      const std::optional<size_t> rows = lines_.empty() ? std::nullopt : reader_->next();
      rows_ = rows.value_or(0);
      return rows || join_records() ? std::optional(rows_) : std::nullopt;
    });
  }

  Vector decode(size_t column, const Selection& rows) override {
    return reading_sequence_file(range_.file, [&] { return reader_->decode(column, rows); });
  }

 private:
  bool join_records() {
    lines_.clear();
    for (const std::string_view record : next_records()) {
      if (record.find_first_of("\n\r") != std::string_view::npos) {
        throw execution_error("a record holds a line break, which only delimited and binary rows may");
      }
      lines_.append(record) += '\n';
    }
    first_record_ = 0;
    reader_->open_lines(lines_);
    return !lines_.empty();
  }

  std::unique_ptr<RecordReader> reader_;
  std::string lines_;
  size_t rows_ = 0;
};

class SequenceWriter final : public RecordWriter {
 public:
  SequenceWriter(std::unique_ptr<ByteSink> sink, const RecordCodec& codec, const StatementContext& context)
      : output_(std::move(sink), codec.is_text, output_codec(context.settings)),
        encode_(codec.make_encoder(context)) {}

  void write_rows(const Batch& batch, std::span<const uint32_t> rows) override {
    std::string record;
    for (const uint32_t row : rows) {
      record.clear();
      encode_(record, batch, row);
      output_.add(record);
    }
  }

  void pause() override { output_.flush().pause(); }
  void finish() override { output_.flush().finish(); }

 private:
  SequenceOutput output_;
  RecordEncoder encode_;
};

/// Makes a record of each line that it is given.
class LinesAsRecords final : public ByteSink {
 public:
  LinesAsRecords(std::unique_ptr<ByteSink> sink, const Codec* codec)
      : output_(std::move(sink), true, codec) {}

  void write(std::string_view bytes) override {
    for (size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
      output_.add(line_.append(bytes.substr(0, end)));
      line_.clear();
      bytes.remove_prefix(end + 1);
    }
    line_ += bytes;
  }

  void pause() override { output_.flush().pause(); }
  void finish() override { output_.flush().finish(); }

 private:
  SequenceOutput output_;
  std::string line_;
};

/// It has either a codec, or a SerDe for lines.
class SequenceSerDe final : public SerDe {
 public:
  SequenceSerDe(RowFormat format, RecordCodec codec, std::unique_ptr<const SerDe> lines)
      : format_(std::move(format)), codec_(std::move(codec)), lines_(std::move(lines)) {}

  bool can_split(const FileStatus& /*file*/) const override { return true; }

  /// An estimate. Sync markers lie too far apart for a sample of small ranges to give one.
  std::optional<uint64_t> stored_row_count(const FileStatus& file) const override {
    return reading_sequence_file(file, [&] {
      // A compressed block counts whole, since the position is at its end.
      constexpr size_t enough_rows = 4096;
      SequenceInput input({file, 0, file.size});
      const size_t rows = input.next(input.compresses_blocks() ? SIZE_MAX : enough_rows).size();
      return extrapolate_rows(file, rows, input.position());
    });
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    if (lines_) {
      return std::make_unique<RecordsAsLines>(lines_->make_reader(request, context), context);
    }
    return std::make_unique<DecodingReader>(codec_, request, context);
  }

  std::string file_extension(const Settings& /*settings*/) const override { return ""; }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    require_format_class(format_, format_.storage.output_format, "SequenceFileOutputFormat");
    if (lines_) {
      return lines_->make_writer(
          std::make_unique<LinesAsRecords>(std::move(output), output_codec(context.settings)), context);
    }
    return std::make_unique<SequenceWriter>(std::move(output), codec_, context);
  }

  std::unique_ptr<FileEditor> make_editor(const EditRequest& request, std::unique_ptr<ByteSink> output,
                                          const StatementContext& context) const override {
    std::unique_ptr<RecordPatch> patch;
    if (lines_) {
      check_row_for_each_record(*make_reader({.warn = false}, context), request);
      patch = dynamic_cast<const LineSerDe&>(*lines_).make_patch(request, context);
    } else {
      patch = codec_.make_patch ? codec_.make_patch(request, context)
                                : make_recoding_patch(codec_, request, context);
    }
    if (!patch && !request.columns.empty()) {
      throw unsafe_edit_error(request, "its SerDe cannot update a record of a SequenceFile");
    }
    return make_sequence_editor(request, std::move(patch), std::move(output), context);
  }

 private:
  RowFormat format_;
  RecordCodec codec_;
  std::unique_ptr<const SerDe> lines_;
};

}  // namespace

bool is_sequence_file(const StorageFormat& storage) {
  return storage.input_format.ends_with(".SequenceFileInputFormat");
}

std::unique_ptr<const SerDe> make_sequence_file_serde(const RowFormat& format, RecordCodec codec) {
  return std::make_unique<SequenceSerDe>(format, std::move(codec), nullptr);
}

std::unique_ptr<const SerDe> make_line_sequence_file_serde(const RowFormat& format) {
  RowFormat text = format;
  text.storage = {.serde = format.storage.serde, .properties = format.storage.properties};
  text.table_properties["skip.header.line.count"] = "0";
  text.table_properties["skip.footer.line.count"] = "0";
  text.for_program = true;
  std::unique_ptr<const SerDe> lines = make_serde(text);
  if (dynamic_cast<const LineSerDe*>(lines.get()) == nullptr) {
    require_format_class(format, format.storage.input_format, "TextInputFormat");
  }
  return std::make_unique<SequenceSerDe>(format, RecordCodec(), std::move(lines));
}

}  // namespace hq
