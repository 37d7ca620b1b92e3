#include "serde/hadoop/sequence_editor.hpp"

#include <numeric>
#include <utility>

#include "serde/hadoop/sequence_records.hpp"

namespace hq {
namespace {

class SequenceEditor final : public FileEditor {
 public:
  SequenceEditor(const EditRequest& request, std::unique_ptr<RecordPatch> patch,
                 std::unique_ptr<ByteSink> output, const StatementContext& context)
      : request_(request),
        context_(context),
        patch_(std::move(patch)),
        input_({request.file, 0, request.file.size}, /*inspects_keys=*/true),
        output_(std::move(output), input_.holds_text(), input_.codec()) {}

  void keep(uint64_t rows) override {
    for (; rows > 0 && reach_record(); --rows) {
      add(take_record());
    }
  }

  void remove() override { take_record(); }
  void update(const Batch& values, size_t row) override { add(patch_->apply(take_record(), values, row)); }

  bool finish() override {
    keep(UINT64_MAX);
    output_.flush().finish();
    return has_records_;
  }

 private:
  bool reach_record() {
    if (records_.empty()) {
      context_.throw_if_cancelled();
      records_ =
          naming_file(request_.file, "a SequenceFile", [&] { return input_.next(context_.batch_rows); });
      if (input_.met_key()) {
        throw unsafe_edit_error(request_, "its records have keys, which would be lost");
      }
    }
    return !records_.empty();
  }

  std::string_view take_record() {
    if (!reach_record()) {
      throw missing_row_error(request_);
    }
    return std::exchange(records_, records_.subspan(1)).front();
  }

  void add(std::string_view record) {
    output_.add(record);
    has_records_ = true;
  }

  const EditRequest& request_;
  const StatementContext& context_;
  std::unique_ptr<RecordPatch> patch_;
  SequenceInput input_;
  SequenceOutput output_;
  std::span<const std::string_view> records_;
  bool has_records_ = false;
};

class RecodingPatch final : public RecordPatch {
 public:
  RecodingPatch(const RecordCodec& codec, const EditRequest& request, const StatementContext& context)
      : request_(request), range_{request.file, 0, request.file.size}, encode_(codec.make_encoder(context)) {
    ReadRequest all{.columns = std::vector<size_t>(request.format.columns.size()), .warn = false};
    std::iota(all.columns.begin(), all.columns.end(), 0);
    decoder_ = codec.make_decoder(all, context);
  }

  std::string apply(std::string_view record, const Batch& values, size_t row) override {
    Batch fields{.rows = 1};
    naming_file(request_.file, "a SequenceFile", [&] {
      decoder_->load({&record, 1}, range_);
      for (size_t field = 0; field < request_.format.columns.size(); ++field) {
        fields.columns.push_back(decoder_->decode(field, Selection::range(0, 1)));
      }
    });
    // Columns that were added since may lengthen it.
    if (!encoded(fields).starts_with(record)) {
      throw unsafe_edit_error(request_, "a record holds more than the table's columns can keep");
    }
    for (size_t column = 0; column < request_.columns.size(); ++column) {
      fields.columns[request_.columns[column]] = values.columns[column].slice(row, 1);
    }
    return encoded(fields);
  }

 private:
  std::string encoded(const Batch& fields) const {
    std::string record;
    encode_(record, fields, 0);
    return record;
  }

  const EditRequest& request_;
  FileRange range_;
  RecordEncoder encode_;
  std::unique_ptr<RecordDecoder> decoder_;
};

}  // namespace

std::unique_ptr<FileEditor> make_sequence_editor(const EditRequest& request,
                                                 std::unique_ptr<RecordPatch> patch,
                                                 std::unique_ptr<ByteSink> output,
                                                 const StatementContext& context) {
  return std::make_unique<SequenceEditor>(request, std::move(patch), std::move(output), context);
}

std::unique_ptr<RecordPatch> make_recoding_patch(const RecordCodec& codec, const EditRequest& request,
                                                 const StatementContext& context) {
  return std::make_unique<RecodingPatch>(codec, request, context);
}

void check_row_for_each_record(RecordReader& reader, const EditRequest& request) {
  const FileRange whole{request.file, 0, request.file.size};
  uint64_t rows = 0;
  reader.open(whole);
  while (const std::optional<size_t> more = reader.next()) {
    rows += *more;
  }
  uint64_t records = 0;
  SequenceInput input(whole);
  while (const size_t more = input.next(SIZE_MAX).size()) {
    records += more;
  }
  if (rows != records) {
    throw unsafe_edit_error(request, "it has records that the SerDe passes over");
  }
}

}  // namespace hq
