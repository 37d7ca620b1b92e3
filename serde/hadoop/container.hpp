#pragma once

#include <fmt/core.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "serde/codecs/codec.hpp"
#include "serde/serde.hpp"

// What SequenceFile and RCFile share: a header, and entries with a sync marker between some of them, by which
// a reader finds its way into the middle of a file.
namespace hq {

struct ContainerHeader {
  bool is_rcfile = false;
  /// Java classes; only a SequenceFile has them.
  std::string key_class;
  std::string value_class;
  bool compresses_blocks = false;
  const Codec* codec = nullptr;
  Properties metadata;
};

/// Runs `read`, and names the file in an error that gives only a cause.
template <class Read>
auto naming_file(const FileStatus& file, std::string_view format, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::execution) {
      throw;
    }
    throw execution_error(fmt::format("Cannot read {} as {}: {}", file.path, format, error.message()));
  }
}

/// Reads the entries of a range: those after each sync marker that starts in it, and for the first range
/// those after the header. Its errors give only the cause.
class ContainerInput {
 public:
  /// Reads the header. An empty file has no entries.
  ContainerInput(const FileRange& range, bool is_rcfile);

  const ContainerHeader& header() const { return header_; }
  uint64_t position() const { return position_; }
  void seek(uint64_t position);

  /// Moves past a sync marker, if one comes. False at the range's end.
  bool next_entry();
  /// Valid until the next call.
  std::string_view take(uint64_t size);
  /// These two refuse a negative number.
  uint32_t take_size();
  uint32_t take_vlong_size();
  /// Like `take`, but decompressed if the file has a codec.
  void take_unpacked(uint64_t size, std::string& out);

 private:
  void read_header(bool is_rcfile);
  std::string take_text() { return std::string(take(take_vlong_size())); }
  void find_sync(uint64_t from);

  FileRange range_;
  std::unique_ptr<InputFile> file_;
  ContainerHeader header_;
  /// The 20 bytes between entries.
  std::string sync_;
  uint64_t position_ = 0;
  std::string buffer_;
  uint64_t buffer_start_ = 0;
};

class ContainerOutput {
 public:
  /// Writes the header.
  ContainerOutput(std::unique_ptr<ByteSink> sink, const ContainerHeader& header);

  ByteSink& sink() { return *sink_; }
  bool compresses() const { return codec_ != nullptr; }
  const std::string& sync() const { return sync_; }
  /// Compressed, if the file has a codec.
  std::string packed(std::string bytes) const;

 private:
  std::unique_ptr<ByteSink> sink_;
  const Codec* codec_;
  std::string sync_;
};

/// Throws an execution error for more bytes than could be read again.
int64_t checked_length(size_t bytes);

/// How many rows a file has if all of it is like the `bytes` at its start that hold `rows`.
uint64_t extrapolate_rows(const FileStatus& file, uint64_t rows, uint64_t bytes);

/// Throws unless the class of the table's input or output format, `name`, ends as given.
void require_format_class(const RowFormat& format, const std::string& name, std::string_view ending);

}  // namespace hq
