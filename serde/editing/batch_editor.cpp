#include "serde/editing/batch_editor.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hq {
namespace {

class RecodingEditor final : public BatchEditor {
 public:
  RecodingEditor(const SerDe& serde, const EditRequest& request, std::unique_ptr<ByteSink> output,
                 const StatementContext& context)
      : BatchEditor(request, request.columns, context),
        writer_(serde.make_writer(std::move(output), context)) {
    ReadRequest all{.columns = std::vector<size_t>(request.format.columns.size()), .warn = false};
    std::iota(all.columns.begin(), all.columns.end(), 0);
    reader_ = serde.make_reader(all, context);
    reader_->open({request.file, 0, request.file.size});
  }

 private:
  std::optional<Batch> read() override {
    const std::optional<size_t> rows = reader_->next();
    if (!rows) {
      return std::nullopt;
    }
    Batch batch{.rows = *rows};
    for (size_t column = 0; column < request_.format.columns.size() && *rows > 0; ++column) {
      batch.columns.push_back(reader_->decode(column, Selection::range(0, *rows)));
    }
    return batch;
  }

  void write(const Batch& rows) override { writer_->write(rows); }
  void finish_output() override { writer_->finish(); }

  std::unique_ptr<RecordWriter> writer_;
  std::unique_ptr<RecordReader> reader_;
};

/// Throws unless it is given the bytes of a file.
class ComparingSink final : public ByteSink {
 public:
  explicit ComparingSink(const EditRequest& request)
      : request_(request), file_(make_file_source(request.file.path, 0)) {}

  void write(std::string_view bytes) override { require(take(bytes.size()) == bytes); }
  void pause() override {}
  void finish() override { require(take(1).empty()); }

 private:
  std::string take(size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(file_->read(bytes));
    return bytes;
  }

  void require(bool same) const {
    if (!same) {
      throw unsafe_edit_error(request_,
                              "its SerDe would not write the other rows back as they are. INSERT OVERWRITE "
                              "keeps of them what a query reads");
    }
  }

  const EditRequest& request_;
  std::unique_ptr<ByteSource> file_;
};

}  // namespace

BatchEditor::BatchEditor(const EditRequest& request, std::vector<size_t> places,
                         const StatementContext& context)
    : request_(request), context_(context), places_(std::move(places)) {
  for (const size_t column : request.columns) {
    updates_.emplace_back(request.format.columns[column].type);
  }
}

void BatchEditor::keep(uint64_t rows) {
  for (; rows > 0 && reach_row(); --rows) {
    kept_.push_back(next_row_++);
    updated_.push_back(false);
  }
}

void BatchEditor::remove() {
  take_row();
}

void BatchEditor::update(const Batch& values, size_t row) {
  const uint32_t taken = take_row();
  kept_.push_back(taken);
  updated_.push_back(true);
  for (size_t column = 0; column < updates_.size(); ++column) {
    updates_[column].append_row(values.columns[column], row);
  }
}

bool BatchEditor::finish() {
  keep(UINT64_MAX);
  finish_output();
  return wrote_rows_;
}

/// Moves on to a batch that has a row left, if there is one.
bool BatchEditor::reach_row() {
  while (next_row_ == batch_.rows && !ended_) {
    context_.throw_if_cancelled();
    write_batch();
    std::optional<Batch> next = read();
    ended_ = !next;
    batch_ = std::move(next).value_or(Batch());
    next_row_ = 0;
  }
  return !ended_;
}

uint32_t BatchEditor::take_row() {
  if (!reach_row()) {
    throw missing_row_error(request_);
  }
  return next_row_++;
}

void BatchEditor::write_batch() {
  if (kept_.empty()) {
    return;
  }
  // An updated column is put together of the values that stay and the new ones, and then brought into order.
  std::vector<uint32_t> staying;
  auto next_update = static_cast<uint32_t>(std::count(updated_.begin(), updated_.end(), false));
  Selection order(kept_.size());
  for (size_t row = 0; row < kept_.size(); ++row) {
    order.data()[row] = updated_[row] ? next_update++ : static_cast<uint32_t>(staying.size());
    if (!updated_[row]) {
      staying.push_back(kept_[row]);
    }
  }
  Batch rows = batch_.select(Selection::of(kept_));
  for (size_t column = 0; column < places_.size(); ++column) {
    const Vector updates = new_values(column, updates_[column].finish());
    VectorBuilder both(updates.type(), kept_.size());
    if (!staying.empty()) {
      both.append(old_values(column, batch_.columns[places_[column]].select(Selection::of(staying))));
    }
    both.append(updates);
    rows.columns[places_[column]] = both.finish().select(order);
  }
  write(rows);
  wrote_rows_ = true;
  kept_.clear();
  updated_.clear();
}

std::unique_ptr<FileEditor> make_recoding_editor(const SerDe& serde, const EditRequest& request,
                                                 std::unique_ptr<ByteSink> output,
                                                 const StatementContext& context) {
  return std::make_unique<RecodingEditor>(serde, request, std::move(output), context);
}

void check_recoding_is_exact(const SerDe& serde, const EditRequest& request,
                             const StatementContext& context) {
  RecodingEditor(serde, request, std::make_unique<ComparingSink>(request), context).finish();
}

}  // namespace hq
