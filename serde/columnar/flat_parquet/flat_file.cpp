#include "serde/columnar/flat_parquet/flat_file.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <map>

#include "serde/columnar/flat_parquet/column_decoder.hpp"
#include "serde/columnar/flat_parquet/thrift_struct.hpp"
#include "serde/columnar/parquet_batches.hpp"
#include "serde/columnar/parquet_values.hpp"

namespace hq {
namespace {

std::string read_bytes(const InputFile& file, uint64_t offset, size_t size) {
  std::string bytes(size, '\0');
  bytes.resize(file.read(offset, bytes));
  return bytes;
}

uint64_t bloom_hash(const Value& value, PhysicalType physical) {
  if (physical == PhysicalType::bytes) {
    return XXH64(value.as_string().data(), value.as_string().size(), 0);
  }
  const int64_t number = value.as_int64();
  return XXH64(&number, physical == PhysicalType::int32 ? sizeof(int32_t) : sizeof number, 0);
}

/// Asks a split-block Bloom filter, of which it reads only the blocks that matter.
bool bloom_filter_has_any(const InputFile& file, uint64_t offset, PhysicalType physical,
                          std::span<const Value> values) {
  using Block = std::array<uint32_t, 8>;
  constexpr Block salts = {0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d,
                           0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31};
  const std::string header = read_bytes(file, offset, 64);
  ThriftCursor in(header);
  uint64_t blocks = 0;
  bool is_known = true;
  // The size, then the algorithm, the hash and the compression, of which the first kind each is defined.
  in.structure([&](int64_t id) {
    if (id == 1) {
      blocks = static_cast<uint32_t>(in.integer()) / sizeof(Block);
    } else if (id <= 4) {
      in.structure([&](int64_t kind) { is_known &= kind == 1; });
    }
  });
  const uint64_t first_block = offset + header.size() - in.left();
  return !is_known || blocks == 0 || std::ranges::any_of(values, [&](const Value& value) {
    const uint64_t hash = bloom_hash(value, physical);
    Block block;
    block.fill(UINT32_MAX);
    file.read(first_block + ((hash >> 32) * blocks >> 32) * sizeof block,
              {reinterpret_cast<char*>(&block), sizeof block});
    return std::ranges::equal(block, salts,
                              [key = static_cast<uint32_t>(hash)](uint32_t word, uint32_t salt) {
                                return (word >> (key * salt >> 27) & 1) != 0;
                              });
  });
}

class FlatParquetFile : public ParquetBatches {
 public:
  FlatParquetFile(std::unique_ptr<InputFile> file, uint64_t size, std::unique_ptr<std::string> footer_bytes,
                  FlatFooter footer)
      : file_(std::move(file)),
        size_(size),
        footer_bytes_(std::move(footer_bytes)),
        footer_(std::move(footer)) {
    for (const FlatColumn& column : footer_.columns) {
      fields_.push_back(column.field);
    }
    for (const FlatRowGroup& group : footer_.groups) {
      if (std::ranges::any_of(group.chunks,
                              [&](const ColumnChunk& chunk) { return chunk.values != group.rows; })) {
        throw execution_error("a column has another number of values than its row group has rows");
      }
      add_group(group.chunks.front().first_byte, group.rows, size);
    }
  }

  const std::vector<Field>& fields() const override { return fields_; }
  uint64_t rows() const override { return static_cast<uint64_t>(footer_.rows); }
  std::optional<std::string> writer_zone() const override { return footer_.writer_zone; }

  Vector read(size_t place) override {
    return decoders_.at(wanted_fields()[place]).read(batch_begin(), batch_rows());
  }

 private:
  bool may_pass(size_t group, const ColumnTest& test) override {
    const ColumnChunk& chunk = footer_.groups[group].chunks[test.field];
    const FlatColumn& column = footer_.columns[test.field];
    const ChunkStatistics statistics{chunk.values, chunk.nulls, std::optional<std::string>(chunk.minimum),
                                     std::optional<std::string>(chunk.maximum),
                                     column.physical < PhysicalType::int96};
    if (!statistics.may_pass(test, column.field.type)) {
      return false;
    }
    return test.kind != ColumnTest::Kind::among || column.field.type.is(TypeKind::decimal) ||
           !chunk.bloom_filter_offset ||
           bloom_filter_has_any(*file_, static_cast<uint64_t>(*chunk.bloom_filter_offset), column.physical,
                                test.values);
  }

  void open_group(size_t group) override {
    for (const size_t field : wanted_fields()) {
      decoders_.try_emplace(field, footer_.columns[field], *file_, size_)
          .first->second.open(footer_.groups[group].chunks[field]);
    }
  }

  std::unique_ptr<InputFile> file_;
  uint64_t size_;
  std::unique_ptr<std::string> footer_bytes_;
  FlatFooter footer_;
  std::vector<Field> fields_;
  /// By field. They last from group to group, and so do their buffers.
  std::map<size_t, ColumnDecoder> decoders_;
};

}  // namespace

std::unique_ptr<ColumnarFile> open_flat_parquet(std::unique_ptr<InputFile>& file, uint64_t size) {
  // The footer's length, then the magic.
  constexpr size_t tail_size = 8;
  const std::string tail = read_bytes(*file, size - std::min<uint64_t>(size, tail_size), tail_size);
  uint32_t footer_size = 0;
  tail.copy(reinterpret_cast<char*>(&footer_size), sizeof footer_size);
  if (!tail.ends_with("PAR1") || footer_size + tail_size > size) {
    throw execution_error("it is cut off, since it does not end in a footer");
  }
  auto bytes = std::make_unique<std::string>(read_bytes(*file, size - tail_size - footer_size, footer_size));
  std::optional<FlatFooter> footer = read_flat_footer(*bytes);
  return footer
             ? std::make_unique<FlatParquetFile>(std::move(file), size, std::move(bytes), std::move(*footer))
             : nullptr;
}

}  // namespace hq
