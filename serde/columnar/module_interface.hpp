#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/batch.hpp"
#include "serde/byte_stream.hpp"
#include "serde/file_system.hpp"
#include "serde/remote/remote_store.hpp"
#include "serde/storage_format.hpp"

// What hq asks of the module that holds libparquet, liborc and the stores' clients. Loading those takes
// longer than most statements run, so it happens on first use. The module and hq are built together; it
// throws any exception.
namespace hq {

/// A condition on one primitive column that every wanted row meets.
struct ColumnTest {
  enum class Kind : uint8_t { less, at_most, greater, at_least, among, is_null, not_null };
  /// A place in `ColumnarFile::fields`.
  size_t field = 0;
  Kind kind = Kind::among;
  /// Of the field's type, and not NULL.
  std::vector<Value> values;
};

struct ColumnarRequest {
  /// The row groups or stripes that start within these bytes are read.
  uint64_t begin = 0;
  uint64_t end = 0;
  /// Places in `ColumnarFile::fields`, each once.
  std::vector<size_t> fields;
  /// Rows that fail may be left out.
  std::vector<ColumnTest> tests;
  size_t batch_rows = 0;
};

/// An open Parquet or ORC file. One task owns it.
class ColumnarFile {
 public:
  virtual ~ColumnarFile() = default;

  /// With the Hive types that hold the file's values exactly. An instant is a timestamp with local time zone.
  virtual const std::vector<Field>& fields() const = 0;
  virtual uint64_t rows() const = 0;
  /// The zone whose clocks the writer's instants stand for, if the file says.
  virtual std::optional<std::string> writer_zone() const = 0;

  virtual void start(const ColumnarRequest& request) = 0;
  /// Moves to the next batch and returns its rows; 0 at the end.
  virtual size_t next() = 0;
  /// All the batch's rows of `ColumnarRequest::fields[place]`. At most once a batch.
  virtual Vector read(size_t place) = 0;
  /// Where the row group or stripe of the batch starts.
  virtual uint64_t offset() const = 0;
};

class ColumnarWriter {
 public:
  virtual ~ColumnarWriter() = default;
  /// `rows` are flat throughout, and many: in Parquet they become one row group.
  virtual void write(const Batch& rows) = 0;
  /// Writes the footer, and leaves the sink to the caller.
  virtual void finish() = 0;
};

struct ColumnarFormat {
  std::unique_ptr<ColumnarFile> (*open)(std::unique_ptr<InputFile> file, uint64_t size);
  /// `output` outlives the writer.
  std::unique_ptr<ColumnarWriter> (*create)(ByteSink& output, const std::vector<Field>& fields,
                                            const Properties& properties);
};

/// The module exports one, as `hq_columnar_module`.
struct ColumnarModule {
  static constexpr int current_version = 2;

  int version = current_version;
  ColumnarFormat parquet;
  ColumnarFormat orc;
  std::unique_ptr<RemoteStore> (*connect_s3)(const S3Address&);
  std::unique_ptr<RemoteStore> (*connect_hdfs)(const HdfsAddress&);
};

}  // namespace hq
