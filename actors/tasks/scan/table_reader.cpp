#include "actors/tasks/scan/table_reader.hpp"

#include <algorithm>

#include "actors/tasks/scan/scan_filters.hpp"
#include "actors/tasks/scan/split_columns.hpp"

namespace hq {
namespace {

class BorrowedStream : public BatchStream {
 public:
  explicit BorrowedStream(BatchStream& stream) : stream_(stream) {}
  std::optional<Batch> next() override { return stream_.next(); }

 private:
  BatchStream& stream_;
};

}  // namespace

/// Each filter has its columns decoded for the rows that the filters before it have left, and the output for
/// the rows that pass them all.
class TableReader::State : public BatchStream {
 public:
  State(const TableScan& scan, std::span<const ColumnId> output, std::vector<ScanJoinFilter> join_filters,
        const StatementContext& context)
      : context_(context),
        join_filters_(std::move(join_filters)),
        columns_(scan, join_filters_, context),
        is_output_(scan.reads.size()),
        decoded_{.columns = std::vector<Vector>(scan.reads.size())} {
    for (const ColumnId id : output) {
      const auto found =
          std::ranges::find(scan.reads, id, [](const ScanColumn& read) { return read.column.id; });
      if (found == scan.reads.end()) {
        throw internal_error("A scan is asked for a column that it does not read");
      }
      output_.push_back(static_cast<size_t>(found - scan.reads.begin()));
      is_output_[output_.back()] = true;
    }
    output_in_file_order_ = output_;
    sort_in_file_order(output_in_file_order_, scan);
    for (ScanFilter& filter : make_scan_filters(scan, join_filters_, context)) {
      const bool once_a_file = std::ranges::all_of(
          filter.columns(), [&](size_t place) { return is_constant_in_file(scan.reads[place]); });
      (once_a_file ? file_filters_ : row_filters_).push_back(std::move(filter));
    }
  }

  void open(const Split& split) {
    columns_.turn_to(split);
    start_batch(1);
    const bool is_wanted = std::ranges::all_of(file_filters_, [&](ScanFilter& filter) {
      decode(filter.columns());
      return !filter.select(decoded_).empty();
    });
    rows_left_ = is_wanted ? split.row_limit.value_or(UINT64_MAX) : 0;
    if (is_wanted) {
      columns_.open(split);
    }
  }

  std::optional<Batch> next() override {
    context_.throw_if_cancelled();
    const std::optional<size_t> count = rows_left_ > 0 ? columns_.next() : std::nullopt;
    if (!count) {
      return std::nullopt;
    }
    start_batch(std::min<uint64_t>(*count, rows_left_));
    rows_left_ -= decoded_.rows;
    apply_row_filters();
    if (decoded_.rows > 0) {
      decode(output_in_file_order_);
    }
    Batch batch{.rows = decoded_.rows};
    batch.columns.reserve(output_.size());
    for (const size_t place : output_) {
      batch.columns.push_back(decoded_.columns[place]);
    }
    // A read buffer that no vector points into is used again, while it is still in the cache.
    forget_columns();
    return batch;
  }

 private:
  void start_batch(size_t rows) {
    forget_columns();
    decoded_.rows = rows;
    if (rows > all_rows_.size()) {
      all_rows_ = Selection::range(0, 2 * rows);
    }
    rows_ = all_rows_;
    rows_.shrink(rows);
  }

  void forget_columns() {
    for (const size_t place : decoded_places_) {
      decoded_.columns[place] = {};
    }
    decoded_places_.clear();
  }

  void decode(std::span<const size_t> places) {
    for (const size_t place : places) {
      if (decoded_.columns[place].size() == 0) {
        decoded_.columns[place] = columns_.read(place, rows_);
        decoded_places_.push_back(place);
      }
    }
  }

  void apply_row_filters() {
    std::ranges::sort(row_filters_, {}, &ScanFilter::cost_per_dropped_row);
    for (size_t index = 0; index < row_filters_.size() && decoded_.rows > 0; ++index) {
      ScanFilter& filter = row_filters_[index];
      if (filter.takes_rest()) {
        continue;
      }
      decode(filter.columns());
      const Selection passed = filter.select(decoded_);
      if (passed.size() < decoded_.rows) {
        keep_rows(passed, std::span(row_filters_).subspan(index + 1));
      }
    }
  }

  void keep_rows(const Selection& passed, std::span<const ScanFilter> later_filters) {
    for (const size_t place : decoded_places_) {
      const auto reads_it = [place](const ScanFilter& filter) {
        return std::ranges::count(filter.columns(), place) > 0;
      };
      Vector& column = decoded_.columns[place];
      const bool is_needed =
          !passed.empty() && (is_output_[place] || std::ranges::any_of(later_filters, reads_it));
      column = is_needed ? column.select(passed) : Vector();
    }
    rows_ = rows_.data() == all_rows_.data() ? passed : rows_.select(passed);
    decoded_.rows = passed.size();
  }

  const StatementContext& context_;
  std::vector<ScanJoinFilter> join_filters_;
  SplitColumns columns_;
  /// Places in `TableScan::reads`.
  std::vector<size_t> output_;
  std::vector<size_t> output_in_file_order_;
  std::vector<bool> is_output_;
  /// Those on partition keys and the file's name decide on a whole split.
  std::vector<ScanFilter> file_filters_;
  std::vector<ScanFilter> row_filters_;
  uint64_t rows_left_ = 0;

  /// 0, 1, 2 and so on.
  Selection all_rows_;
  /// The rows of the reader's batch that are left, and for those the columns so far; the others are empty.
  Selection rows_;
  Batch decoded_;
  std::vector<size_t> decoded_places_;
};

TableReader::TableReader(const TableScan& scan, std::span<const ColumnId> output,
                         std::vector<ScanJoinFilter> join_filters, const StatementContext& context)
    : state_(std::make_unique<State>(scan, output, std::move(join_filters), context)) {}
TableReader::TableReader(TableReader&&) noexcept = default;
TableReader::~TableReader() = default;

std::unique_ptr<BatchStream> TableReader::open(const Split& split) {
  state_->open(split);
  return std::make_unique<BorrowedStream>(*state_);
}

}  // namespace hq
