#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "hq/rows.hpp"

namespace hq::server::web {

/// The rows of one statement as CSV in a nameless file, so that paging and downloading run nothing again.
/// One thread appends; any may read.
class ResultFile {
 public:
  static constexpr uint64_t page_rows = 100;
  static constexpr uint64_t most_bytes = uint64_t{256} << 20;

  struct Range {
    uint64_t start = 0;
    uint64_t end = 0;
  };

  /// Throws if the file cannot be made.
  ResultFile(const std::string& folder, std::vector<Field> fields);

  /// False if the file is full; it then has those of the rows that fit. Throws if it cannot be written.
  bool append(const RowBatch& batch);

  const std::vector<Field>& fields() const { return fields_; }
  uint64_t rows() const;
  /// With the line of column names.
  Range whole() const;
  /// Empty for a page beyond the last.
  Range page(uint64_t number) const;
  std::string read(Range range) const;

 private:
  void write(const std::string& text) const;

  std::vector<Field> fields_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  mutable std::mutex mutex_;
  uint64_t rows_ = 0;
  uint64_t size_ = 0;
  std::vector<uint64_t> page_starts_;
};

}  // namespace hq::server::web
