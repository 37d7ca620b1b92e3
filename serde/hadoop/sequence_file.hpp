#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "serde/hadoop/container.hpp"
#include "serde/serde.hpp"

// A SequenceFile holds one string of bytes a row. What the bytes mean is up to the table's SerDe.
namespace hq {

class RecordPatch;

/// Turns records into columns. One task owns it. An execution error gives only the cause; the file is named
/// for it.
class RecordDecoder {
 public:
  virtual ~RecordDecoder() = default;
  /// Both stay until the next call.
  virtual void load(std::span<const std::string_view> records, const FileRange& range) = 0;
  /// `field` is one of `ReadRequest::columns`. The vector outlives the records.
  virtual Vector decode(size_t field, const Selection& rows) = 0;
};

/// Adds one row's record to `out`.
using RecordEncoder = std::function<void(std::string& out, const Batch& batch, size_t row)>;

struct RecordCodec {
  std::function<std::unique_ptr<RecordDecoder>(const ReadRequest&, const StatementContext&)> make_decoder;
  std::function<RecordEncoder(const StatementContext&)> make_encoder;
  /// May be empty: an updated record is then decoded and encoded again.
  std::function<std::unique_ptr<RecordPatch>(const EditRequest&, const StatementContext&)> make_patch;
  /// Whether Hive expects the records as Text, not as BytesWritable.
  bool is_text = false;
};

bool is_sequence_file(const StorageFormat& storage);

std::unique_ptr<const SerDe> make_sequence_file_serde(const RowFormat& format, RecordCodec codec);

/// For a SerDe that is made for the lines of text files, such as the JSON one: each record is a line to it.
std::unique_ptr<const SerDe> make_line_sequence_file_serde(const RowFormat& format);

}  // namespace hq
