#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/batch.hpp"
#include "core/expr.hpp"
#include "core/join_filter.hpp"
#include "core/statement_context.hpp"
#include "serde/byte_stream.hpp"
#include "serde/file_system.hpp"
#include "serde/storage_format.hpp"

namespace hq {

struct AcidFile;
struct EditRequest;
class FileEditor;

/// All that a SerDe is told of the rows in some files.
struct RowFormat {
  /// Names the rows in messages: `table sales.orders`.
  std::string subject;
  StorageFormat storage;
  /// TBLPROPERTIES. As in Hive, they count as SerDe properties, and outrank those.
  Properties table_properties;
  std::vector<Field> columns;
  /// The rows travel to or from a program, and so are never compressed.
  bool for_program = false;

  std::optional<std::string> property(const std::string& name) const;
};

/// The records of a file that belong to a stretch of its bytes. Ranges that meet share no record and lose
/// none.
struct FileRange {
  FileStatus file;
  uint64_t begin = 0;
  uint64_t end = 0;
  /// The file's place among those that are read together, to tell which warning comes first.
  uint64_t file_number = 0;
  /// For an ORC file among the folders of a transactional table that Hive wrote: which of its rows count.
  std::shared_ptr<const AcidFile> acid;
};

struct ScanJoinFilter {
  ColumnId column = 0;
  std::shared_ptr<const JoinFilter> filter;
};

struct ReadRequest {
  /// The columns that may be decoded, as places in `RowFormat::columns`.
  std::vector<size_t> columns;
  /// For each of them, its id in the filters.
  std::vector<ColumnId> ids;
  /// A reader may leave out rows that these reject, as by a file's statistics. The caller still applies them.
  std::vector<ExprPtr> filters;
  std::vector<ScanJoinFilter> join_filters;
  /// Whether to warn of data that was likely misread.
  bool warn = true;
};

/// Reads rows a batch at a time, and decodes no more of a batch than is asked for: the caller decodes the
/// columns of its filters first, and the others only for the rows that are left. One task owns it.
class RecordReader {
 public:
  virtual ~RecordReader() = default;

  /// Turns to a range, giving up what is left of the one before.
  virtual void open(const FileRange& range) = 0;
  /// Turns to whole lines in memory, a program's output, which stay until `next` has given nothing. Throws
  /// for a format that is not made of lines.
  virtual void open_lines(std::string_view lines);
  /// Moves to the next batch and returns how many rows it has, possibly none; nothing at the range's end.
  virtual std::optional<size_t> next() = 0;
  /// `ReadRequest::columns[column]` for some of the batch's rows. They ascend, and are among those of the
  /// call before on the same batch. The vector outlives the reader.
  virtual Vector decode(size_t column, const Selection& rows) = 0;
  /// Where in the file those rows start, as bigints: Hive's BLOCK__OFFSET__INSIDE__FILE.
  virtual Vector offsets(const Selection& rows) = 0;
  /// How far into the file the batches so far reach, in its stored bytes. It may be an estimate.
  virtual uint64_t position() const = 0;
};

/// Writes one file. One task owns it.
class RecordWriter {
 public:
  virtual ~RecordWriter() = default;

  /// `batch` has the columns of the `RowFormat`.
  void write(const Batch& batch);
  /// Writes some rows of such a batch, in the order given.
  virtual void write_rows(const Batch& batch, std::span<const uint32_t> rows) = 0;
  /// Passes on what is held back, and pauses the output.
  virtual void pause() = 0;
  /// True if rows stay in memory over a pause, as those of an unfinished row group do.
  virtual bool keeps_rows() const { return false; }
  /// Passes on what is held back, and finishes the output.
  virtual void finish() = 0;
};

/// One format with its properties and columns. Immutable; it outlives its readers and writers, and so does
/// the context that they are given.
class SerDe {
 public:
  virtual ~SerDe() = default;

  /// Whether ranges of a file can be read on their own. If not, a range must be the whole file.
  virtual bool can_split(const FileStatus& file) const = 0;
  /// For a format whose files say how many rows they hold. Its ranges get whole row groups.
  virtual std::optional<uint64_t> stored_row_count(const FileStatus& /*file*/) const { return {}; }
  virtual std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                                    const StatementContext& context) const = 0;

  /// What follows `000000_0` in the name of a file that is written under these settings, as `.gz`.
  virtual std::string file_extension(const Settings& settings) const = 0;
  virtual std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                                    const StatementContext& context) const = 0;
  /// For UPDATE and DELETE. Unless a format knows better, it reads and writes all rows, and so refuses a file
  /// that it would not write back byte for byte.
  virtual std::unique_ptr<FileEditor> make_editor(const EditRequest& request,
                                                  std::unique_ptr<ByteSink> output,
                                                  const StatementContext& context) const;
};

/// Chooses by the class names. Throws a semantic error for a format that is unknown or not supported, and for
/// properties or columns that the format cannot work with. Touches no file.
std::unique_ptr<const SerDe> make_serde(const RowFormat& format);

}  // namespace hq
