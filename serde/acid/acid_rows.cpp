#include "serde/acid/acid_rows.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace hq {
namespace {

class VisibleRows final : public ColumnarFile {
 public:
  VisibleRows(std::unique_ptr<ColumnarFile> file, std::shared_ptr<const AcidFile> acid)
      : file_(std::move(file)), acid_(std::move(acid)), fields_(file_->fields()) {
    if (has_events()) {
      const std::span<const Field> row = file_->fields().at(acid_field::row).type.fields();
      fields_.assign(row.begin(), row.end());
    }
  }

  const std::vector<Field>& fields() const override { return fields_; }
  uint64_t rows() const override { return file_->rows(); }
  std::optional<std::string> writer_zone() const override { return file_->writer_zone(); }
  uint64_t offset() const override { return file_->offset(); }

  /// Tests are left out: rows that are skipped could not be counted.
  void start(const ColumnarRequest& request) override {
    wanted_ = request.fields;
    rows_read_ = 0;
    ColumnarRequest stored{.begin = request.begin, .end = request.end, .batch_rows = request.batch_rows};
    stored.fields = has_events() ? AcidEvents::requested_fields() : wanted_;
    if (has_events() && !wanted_.empty()) {
      stored.fields.push_back(acid_field::row);
    }
    file_->start(stored);
  }

  size_t next() override {
    wrapped_.reset();
    while (const size_t count = file_->next()) {
      choose_rows(count);
      if (!visible_.empty()) {
        return visible_.size();
      }
    }
    return 0;
  }

  Vector read(size_t place) override {
    if (!has_events()) {
      return file_->read(place).select(visible_);
    }
    if (!wrapped_) {
      wrapped_ = file_->read(acid_field::row);
    }
    return wrapped_->field(wanted_[place]).select(visible_);
  }

 private:
  bool has_events() const { return !acid_->first_row; }

  void choose_rows(size_t count) {
    const AcidHistory& history = *acid_->history;
    std::optional<AcidEvents> events;
    if (has_events()) {
      events.emplace(*file_, AcidOperation::insert);
    }
    const AcidRowId first = acid_->first_row.value_or(AcidRowId());
    visible_ = Selection(count);
    size_t kept = 0;
    for (uint32_t row = 0; row < count; ++row, ++rows_read_) {
      const AcidRowId id =
          events ? events->id(row) : AcidRowId{first.write, first.bucket, first.row + rows_read_};
      const bool is_aborted = events && history.aborted.contains(events->current_write(row));
      if (!is_aborted && !std::ranges::binary_search(history.deleted, id)) {
        visible_.data()[kept++] = row;
      }
    }
    visible_.shrink(kept);
  }

  std::unique_ptr<ColumnarFile> file_;
  std::shared_ptr<const AcidFile> acid_;
  std::vector<Field> fields_;
  std::vector<size_t> wanted_;
  int64_t rows_read_ = 0;
  /// Of the batch.
  Selection visible_;
  std::optional<Vector> wrapped_;
};

}  // namespace

bool holds_acid_events(const std::vector<Field>& fields) {
  constexpr std::string_view names[] = {"operation", "originalTransaction", "bucket",
                                        "rowId",     "currentTransaction",  "row"};
  return std::ranges::equal(fields, names, {}, &Field::name);
}

AcidEvents::AcidEvents(ColumnarFile& file, AcidOperation expected) {
  for (const size_t field : requested_fields()) {
    const Vector& values = fields_.emplace_back(file.read(field));
    for (size_t row = 0; row < values.size(); ++row) {
      if (!values.type().is_integral() || values.is_null(row)) {
        throw execution_error("it is corrupt: an event of a transactional table has no id");
      }
      if (field == acid_field::operation && values.at<int64_t>(row) != static_cast<int64_t>(expected)) {
        throw execution_error(
            "it mixes inserts, updates and deletes, as the transactional tables of Hive 1 and 2 do. Run a "
            "major compaction in Hive first");
      }
    }
  }
}

std::vector<size_t> AcidEvents::requested_fields() {
  using namespace acid_field;
  return {operation, original_write, bucket, row_id, acid_field::current_write};
}

AcidRowId AcidEvents::id(size_t row) const {
  return {fields_[acid_field::original_write].at<int64_t>(row), fields_[acid_field::bucket].at<int64_t>(row),
          fields_[acid_field::row_id].at<int64_t>(row)};
}

std::unique_ptr<ColumnarFile> with_visible_rows(std::unique_ptr<ColumnarFile> file,
                                                std::shared_ptr<const AcidFile> acid) {
  return std::make_unique<VisibleRows>(std::move(file), std::move(acid));
}

}  // namespace hq
