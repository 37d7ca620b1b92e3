#include "serde/sampling.hpp"

#include <algorithm>
#include <set>

#include "core/vector_builder.hpp"

namespace hq {
namespace {

constexpr uint64_t place_count = 8;
constexpr uint64_t place_bytes = uint64_t{24} << 10;
constexpr size_t max_rows = 2048;
/// Opening more files than this would take longer than a sample may.
constexpr size_t max_whole_files = 32;

/// The ranges at `place_count` evenly spread offsets into the files' bytes taken together.
std::vector<FileRange> spread_ranges(std::span<const FileStatus> files, uint64_t total, const SerDe& serde) {
  std::vector<FileRange> ranges;
  size_t number = 0;
  uint64_t bytes_before = 0;
  for (uint64_t place = 0; place < place_count; ++place) {
    const uint64_t target = (total - 1) / (place_count - 1) * place;
    while (bytes_before + files[number].size <= target) {
      bytes_before += files[number++].size;
    }
    const FileStatus& file = files[number];
    const bool splits = serde.can_split(file);
    const uint64_t last_begin = splits ? file.size - std::min(file.size, place_bytes) : 0;
    const uint64_t begin = std::min(target - bytes_before, last_begin);
    if (ranges.empty() || ranges.back().file_number != number || ranges.back().end <= begin) {
      ranges.push_back({file, begin, splits ? std::min(file.size, begin + place_bytes) : file.size, number});
    }
  }
  return ranges;
}

class Sampler {
 public:
  Sampler(const SerDe& serde, const RowFormat& format, std::span<const size_t> columns,
          const StatementContext& context)
      : reader_(serde.make_reader({.columns = {columns.begin(), columns.end()}, .warn = false}, context)) {
    for (const size_t column : columns) {
      builders_.emplace_back(format.columns[column].type);
    }
  }

  /// Keeps up to `quota` rows of the range, and counts those of about `max_bytes`.
  void take(const FileRange& range, size_t quota, uint64_t max_bytes) {
    sample_.run_starts.push_back(sample_.rows.rows);
    reader_->open(range);
    while (const std::optional<size_t> rows = reader_->next()) {
      quota -= keep(std::min(*rows, quota));
      rows_seen_ += *rows;
      if (const uint64_t done = reader_->position() - range.begin; done > max_bytes && quota == 0) {
        bytes_seen_ += done;
        return;
      }
    }
    bytes_seen_ += range.end - range.begin;
  }

  /// Keeps up to `quota` rows of the first row group from the range's start on, unless it has had that one.
  void take_group(const FileRange& range, size_t quota) {
    reader_->open({range.file, range.begin, range.file.size, range.file_number});
    const std::optional<size_t> rows = reader_->next();
    if (rows && groups_.emplace(range.file_number, reader_->position()).second) {
      sample_.run_starts.push_back(sample_.rows.rows);
      keep(std::min(*rows, quota));
    }
  }

  RowSample finish(uint64_t total_bytes) {
    for (VectorBuilder& builder : builders_) {
      sample_.rows.columns.push_back(builder.finish());
    }
    const double share =
        bytes_seen_ == 0 ? 1 : static_cast<double>(bytes_seen_) / static_cast<double>(total_bytes);
    sample_.estimated_rows = static_cast<double>(rows_seen_) / share;
    sample_.complete = bytes_seen_ == total_bytes && rows_seen_ == sample_.rows.rows;
    return std::move(sample_);
  }

 private:
  size_t keep(size_t rows) {
    const Selection kept = Selection::range(0, rows);
    for (size_t column = 0; column < builders_.size() && rows > 0; ++column) {
      builders_[column].append(reader_->decode(column, kept));
    }
    sample_.rows.rows += rows;
    return rows;
  }

  std::unique_ptr<RecordReader> reader_;
  /// By file and offset.
  std::set<std::pair<uint64_t, uint64_t>> groups_;
  std::vector<VectorBuilder> builders_;
  RowSample sample_;
  uint64_t rows_seen_ = 0;
  uint64_t bytes_seen_ = 0;
};

/// The rows of all files, if the files at the sampled ranges say how many they hold.
std::optional<double> stored_rows(std::span<const FileRange> ranges, uint64_t total_bytes,
                                  const SerDe& serde) {
  double rows = 0;
  double bytes = 0;
  for (size_t i = 0; i < ranges.size(); ++i) {
    if (i == 0 || ranges[i].file_number != ranges[i - 1].file_number) {
      const std::optional<uint64_t> count = serde.stored_row_count(ranges[i].file);
      if (!count) {
        return {};
      }
      rows += static_cast<double>(*count);
      bytes += static_cast<double>(ranges[i].file.size);
    }
  }
  return rows * (static_cast<double>(total_bytes) / bytes);
}

/// A sample of a row group decodes whole pages, so it looks at fewer places.
RowSample sample_groups(std::span<const FileRange> ranges, double rows, Sampler& sampler) {
  constexpr size_t step = 3;
  for (size_t i = 0; i < ranges.size(); i += step) {
    const bool starts_file = i == 0 || ranges[i].file_number != ranges[i - step].file_number;
    sampler.take_group({ranges[i].file, starts_file ? 0 : ranges[i].begin, 0, ranges[i].file_number},
                       max_rows * step / std::max(step, ranges.size()));
  }
  RowSample sample = sampler.finish(1);
  sample.estimated_rows = rows;
  return sample;
}

}  // namespace

RowSample sample_rows(std::span<const FileStatus> files, const RowFormat& format,
                      std::span<const size_t> columns, const StatementContext& context) {
  const auto serde = make_serde(format);
  Sampler sampler(*serde, format, columns, context);
  uint64_t total = 0;
  for (const FileStatus& file : files) {
    total += file.size;
  }
  const bool all_split =
      std::all_of(files.begin(), files.end(), [&](auto& file) { return serde->can_split(file); });
  // A file that cannot be split is compressed, as a rule, and holds more than its size says.
  const uint64_t small = all_split ? place_count * place_bytes : place_bytes;
  const auto ranges = total == 0 ? std::vector<FileRange>() : spread_ranges(files, total, *serde);
  const std::optional<double> rows = total == 0 ? std::nullopt : stored_rows(ranges, total, *serde);
  if (total == 0 || ((rows ? *rows <= max_rows : total <= small) && files.size() <= max_whole_files)) {
    for (size_t number = 0; number < files.size(); ++number) {
      if (files[number].size > 0) {
        sampler.take({files[number], 0, files[number].size, number}, SIZE_MAX, UINT64_MAX);
      }
    }
    return sampler.finish(total);
  }
  if (rows) {
    return sample_groups(ranges, *rows, sampler);
  }
  for (const FileRange& range : ranges) {
    sampler.take(range, max_rows / ranges.size(), serde->can_split(range.file) ? UINT64_MAX : 0);
  }
  return sampler.finish(total);
}

}  // namespace hq
