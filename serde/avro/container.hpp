#pragma once

#include <memory>
#include <optional>
#include <string>

#include "serde/avro/block_codecs.hpp"
#include "serde/byte_stream.hpp"
#include "serde/file_system.hpp"
#include "serde/storage_format.hpp"

// Avro's object container file: a header, then blocks of records. The file's own 16 random bytes, its marker,
// follow the header and each block. Errors give only the cause.
namespace hq::avro {

struct Block {
  /// Where it starts in the file.
  uint64_t offset = 0;
  uint64_t records = 0;
  /// Decompressed.
  std::string bytes;
};

class ContainerReader {
 public:
  /// Reads the header.
  ContainerReader(std::unique_ptr<InputFile> file, uint64_t size);

  /// An entry of the header, such as `avro.schema`.
  std::optional<std::string> metadata(const std::string& key) const;
  const Properties& all_metadata() const { return metadata_; }
  const std::string& schema() const { return metadata_.at("avro.schema"); }

  /// Turns to the blocks that follow a marker which starts within these bytes.
  void start(uint64_t begin, uint64_t end);
  /// False after the last.
  bool next(Block& block);
  /// Where the next block starts.
  uint64_t position() const { return position_; }

 private:
  void read_header();
  /// Fewer bytes at the end of the file.
  std::string read(uint64_t offset, uint64_t count) const;

  std::unique_ptr<InputFile> file_;
  uint64_t size_;
  Properties metadata_;
  std::string marker_;
  const BlockCodec* codec_ = nullptr;
  uint64_t first_block_ = 0;
  uint64_t position_ = 0;
  uint64_t end_ = 0;
};

class ContainerWriter {
 public:
  /// Writes the header. `metadata` has the schema; `output` outlives the writer.
  ContainerWriter(ByteSink& output, Properties metadata, const BlockCodec& codec);

  void write_block(uint64_t records, std::string_view bytes);

 private:
  ByteSink& output_;
  const BlockCodec& codec_;
  std::string marker_;
};

}  // namespace hq::avro
