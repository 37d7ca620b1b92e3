#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "actors/messages/storage_operators.hpp"
#include "core/batch.hpp"
#include "core/statement_context.hpp"
#include "serde/serde.hpp"

namespace hq {

class FileSnapshot;

/// A piece of a scan's input that one task reads in one go. Plain data.
struct Split {
  FileRange range;
  /// The place in `TableScan::partitions`; unused for a table without partition keys.
  size_t partition = 0;
  /// The size of the range.
  uint64_t bytes = 0;
  /// For a sample of rows: how many to take from the split's start.
  std::optional<uint64_t> row_limit;
};

/// Lists the scan's files and cuts them into splits of a few megabytes, in file order. A missing folder is
/// empty. With a `snapshot`, the files are those that it holds.
std::vector<Split> plan_splits(const TableScan& scan, const StatementContext& context,
                               const FileSnapshot* snapshot = nullptr);

/// Reads splits of one scan and applies its filters. One task owns it. `scan` and `context` outlive it.
class TableReader {
 public:
  /// `output` is some of `scan.reads`, in any order. The join filters are on columns among `scan.reads`; the
  /// reader may let rows through that they reject.
  TableReader(const TableScan& scan, std::span<const ColumnId> output,
              std::vector<ScanJoinFilter> join_filters, const StatementContext& context);
  TableReader(TableReader&&) noexcept;
  ~TableReader();

  /// The split's rows in file order. Destroy the stream before opening another, and before the reader.
  /// Strings point into read buffers that the vectors keep alive: copy the rows that are held for long.
  std::unique_ptr<BatchStream> open(const Split& split);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace hq
