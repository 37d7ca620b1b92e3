#include "serde/lazy_binary/lazy_binary_serde.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "serde/hadoop/sequence_file.hpp"
#include "serde/lazy_binary/binary_values.hpp"
#include "serde/text/line_serde.hpp"

namespace hq {
namespace {

class BinaryRecordDecoder final : public RecordDecoder {
 public:
  BinaryRecordDecoder(std::vector<Field> columns, const ReadRequest& request)
      : columns_(std::move(columns)),
        needed_(request.columns.empty() ? 0 : *std::ranges::max_element(request.columns) + 1) {}

  void load(std::span<const std::string_view> records, const FileRange& /*range*/) override {
    bodies_.clear();
    for (const std::string_view record : records) {
      BinaryFields fields(record);
      for (size_t field = 0; field < needed_; ++field) {
        bodies_.push_back(fields.take(columns_[field].type));
      }
    }
  }

  Vector decode(size_t field, const Selection& rows) override {
    VectorBuilder values(columns_[field].type, rows.size());
    for (const uint32_t row : rows) {
      add_binary_field(bodies_[(row * needed_) + field], values);
    }
    return values.finish();
  }

 private:
  std::vector<Field> columns_;
  /// How many of each record's fields `bodies_` has.
  size_t needed_;
  std::vector<std::string_view> bodies_;
};

class BinaryLineReader final : public LineRecordReader {
 public:
  BinaryLineReader(const TextFormat& format, const ReadRequest& request, const StatementContext& context)
      : LineRecordReader(format, context), fields_(request.columns), decoder_(format.columns, request) {}

  std::optional<size_t> next() override {
    const std::optional<size_t> rows = LineRecordReader::next();
    records_.clear();
    for (size_t row = 0; row < rows.value_or(0); ++row) {
      records_.push_back(line_of(row));
    }
    naming_file(lines_.range().file, "LazyBinary", [&] { decoder_.load(records_, lines_.range()); });
    return rows;
  }

  Vector decode(size_t column, const Selection& rows) override {
    return naming_file(lines_.range().file, "LazyBinary",
                       [&] { return decoder_.decode(fields_[column], rows); });
  }

 private:
  std::vector<size_t> fields_;
  BinaryRecordDecoder decoder_;
  std::vector<std::string_view> records_;
};

class BinaryLineSerDe final : public LineSerDe {
 public:
  using LineSerDe::LineSerDe;

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return std::make_unique<BinaryLineReader>(format_, request, context);
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    return make_line_writer(
        std::move(output), context, "", [this](std::string& out, const Batch& batch, size_t row) {
          const size_t start = out.size();
          append_binary_fields(out, batch.columns, row);
          if (out.find_first_of("\n\r", start) != std::string::npos) {
            throw execution_error(
                fmt::format("A binary row of {} holds a line break, so a text file cannot keep it. "
                            "Use STORED AS SEQUENCEFILE",
                            format_.subject));
          }
        });
  }
};

}  // namespace

std::unique_ptr<const SerDe> make_lazy_binary_serde(const RowFormat& format) {
  return std::make_unique<BinaryLineSerDe>(format);
}

std::unique_ptr<const SerDe> make_binary_sequence_file_serde(const RowFormat& format) {
  RecordCodec codec;
  codec.make_decoder = [columns = format.columns](const ReadRequest& request,
                                                  const StatementContext& /*context*/) {
    return std::make_unique<BinaryRecordDecoder>(columns, request);
  };
  codec.make_encoder = [](const StatementContext& /*context*/) {
    return [](std::string& out, const Batch& batch, size_t row) {
      append_binary_fields(out, batch.columns, row);
    };
  };
  return make_sequence_file_serde(format, std::move(codec));
}

}  // namespace hq
