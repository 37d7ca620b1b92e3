#include <arrow/io/interfaces.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "core/calendar.hpp"
#include "core/error.hpp"
#include "core/hashing.hpp"
#include "serde/columnar/module/formats.hpp"
#include "serde/columnar/module/parquet_schema.hpp"
#include "serde/columnar/parquet_values.hpp"

namespace hq {
namespace {

class ArrowOutput : public arrow::io::OutputStream {
 public:
  explicit ArrowOutput(ByteSink& sink) : sink_(sink) {}

  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }
  arrow::Result<int64_t> Tell() const override { return position_; }

  arrow::Status Write(const void* data, int64_t count) override {
    sink_.write({static_cast<const char*>(data), static_cast<size_t>(count)});
    position_ += count;
    return arrow::Status::OK();
  }

 private:
  ByteSink& sink_;
  int64_t position_ = 0;
};

parquet::Compression::type parquet_codec(const Properties& properties) {
  using Codec = parquet::Compression;
  // Hive's default is no compression; every reader of Parquet has Snappy, and it pays for itself.
  const std::string name = choice_of(properties, "parquet.compression", "snappy");
  static const std::map<std::string, Codec::type> codecs = {{"uncompressed", Codec::UNCOMPRESSED},
                                                            {"none", Codec::UNCOMPRESSED},
                                                            {"snappy", Codec::SNAPPY},
                                                            {"gzip", Codec::GZIP},
                                                            {"zstd", Codec::ZSTD},
                                                            {"brotli", Codec::BROTLI},
                                                            {"lz4", Codec::LZ4_HADOOP},
                                                            {"lz4_raw", Codec::LZ4}};
  if (!codecs.contains(name)) {
    throw unsupported("parquet.compression=" + name);
  }
  return codecs.at(name);
}

/// The places of a node's values, and of the NULLs and empty lists above it, in the order of the file.
struct Levels {
  static constexpr uint32_t absent = UINT32_MAX;

  void add(uint32_t row, int definition, int repetition) {
    rows.push_back(row);
    definitions.push_back(static_cast<int16_t>(definition));
    repetitions.push_back(static_cast<int16_t>(repetition));
  }

  std::vector<uint32_t> rows;
  std::vector<int16_t> definitions;
  std::vector<int16_t> repetitions;
};

template <class Physical, class Convert>
void write_values(parquet::ColumnWriter& writer, const Levels& levels, Convert convert) {
  const auto values = std::make_unique_for_overwrite<typename Physical::c_type[]>(levels.rows.size());
  size_t count = 0;
  for (const uint32_t row : levels.rows) {
    if (row != Levels::absent) {
      values[count++] = convert(row);
    }
  }
  static_cast<parquet::TypedColumnWriter<Physical>&>(writer).WriteBatch(
      static_cast<int64_t>(levels.rows.size()), levels.definitions.data(), levels.repetitions.data(),
      values.get());
}

parquet::Int96 int96_of(Int128 nanos) {
  const auto time = static_cast<uint64_t>(floor_modulo(nanos, nanos_per_day));
  return {{static_cast<uint32_t>(time), static_cast<uint32_t>(time >> 32),
           static_cast<uint32_t>(days_from_nanos(nanos) + epoch_julian_day)}};
}

void write_decimals(parquet::ColumnWriter& writer, const Vector& vector, const Levels& levels) {
  const auto width = static_cast<size_t>(writer.descr()->type_length());
  std::vector<uint8_t> bytes(vector.size() * width);
  write_values<parquet::FLBAType>(writer, levels, [&](uint32_t row) {
    uint8_t* out = bytes.data() + row * width;
    Int128 value = vector.decimal_at(row);
    for (size_t i = width; i-- > 0; value >>= 8) {
      out[i] = static_cast<uint8_t>(value);
    }
    return parquet::FixedLenByteArray(out);
  });
}

void write_leaf(parquet::ColumnWriter& writer, const Vector& vector, const Levels& levels) {
  const auto integer = [values = vector.values<int64_t>()](uint32_t row) { return values[row]; };
  const auto real = [values = vector.values<double>()](uint32_t row) { return values[row]; };
  switch (writer.type()) {
    case parquet::Type::BOOLEAN:
      return write_values<parquet::BooleanType>(writer, levels,
                                                [&](uint32_t row) { return vector.at<uint8_t>(row) != 0; });
    case parquet::Type::INT32:
      return write_values<parquet::Int32Type>(writer, levels, integer);
    case parquet::Type::INT64:
      return write_values<parquet::Int64Type>(writer, levels, integer);
    case parquet::Type::INT96:
      return write_values<parquet::Int96Type>(writer, levels,
                                              [&](uint32_t row) { return int96_of(vector.at<Int128>(row)); });
    case parquet::Type::FLOAT:
      return write_values<parquet::FloatType>(writer, levels, real);
    case parquet::Type::DOUBLE:
      return write_values<parquet::DoubleType>(writer, levels, real);
    case parquet::Type::BYTE_ARRAY:
      return write_values<parquet::ByteArrayType>(
          writer, levels, [&](uint32_t row) { return parquet::ByteArray(vector.at<StringRef>(row).view()); });
    default:
      return write_decimals(writer, vector, levels);
  }
}

Levels element_levels(const Vector& lists, const Levels& levels, int depth) {
  Levels elements;
  for (size_t i = 0; i < levels.rows.size(); ++i) {
    const ListEntry entry =
        levels.rows[i] == Levels::absent ? ListEntry{} : lists.at<ListEntry>(levels.rows[i]);
    if (entry.length == 0) {
      elements.add(Levels::absent, levels.definitions[i], levels.repetitions[i]);
    }
    for (uint32_t element = 0; element < entry.length; ++element) {
      elements.add(entry.offset + element, levels.definitions[i] + 1,
                   element == 0 ? levels.repetitions[i] : depth);
    }
  }
  return elements;
}

/// Raises the level of each place where the node has a value. Its NULLs are absent from the nodes below.
void define(const parquet::schema::Node& node, const Vector& vector, Levels& levels) {
  if (vector.nulls() != nullptr) {
    for (uint32_t& row : levels.rows) {
      if (row != Levels::absent && vector.is_null(row)) {
        if (!node.is_optional()) {
          throw execution_error("a map has a NULL key, which the format cannot hold");
        }
        row = Levels::absent;
      }
    }
  }
  if (node.is_optional()) {
    std::ranges::transform(levels.rows, levels.definitions, levels.definitions.begin(),
                           [](uint32_t row, int16_t level) {
                             return static_cast<int16_t>(level + (row == Levels::absent ? 0 : 1));
                           });
  }
}

/// Writes the columns below `node`. `depth` counts the lists above it.
void write_node(parquet::RowGroupWriter& group, const parquet::schema::Node& node, const Vector& vector,
                Levels levels, int depth) {
  define(node, vector, levels);
  if (node.is_primitive()) {
    return write_leaf(*group.NextColumn(), vector, levels);
  }
  const auto* parent = static_cast<const parquet::schema::GroupNode*>(&node);
  std::span<const Vector> children = vector.children();
  if (vector.storage() == Storage::list) {
    levels = element_levels(vector, levels, ++depth);
    parent = static_cast<const parquet::schema::GroupNode*>(parent->field(0).get());
    children = vector.type().is(TypeKind::map) ? children[0].children() : children;
  }
  for (size_t child = 0; child < children.size(); ++child) {
    write_node(group, *parent->field(static_cast<int>(child)), children[child], levels, depth);
  }
}

/// Whether a column's first values repeat so rarely that a dictionary would only cost time and space.
bool is_mostly_distinct(const Vector& column) {
  constexpr size_t fewest_values = 512;
  constexpr size_t most_values = 8192;
  constexpr size_t hash_bits = 18;
  std::vector<uint64_t> hashes(std::min(column.size(), most_values));
  const Vector sample = column.slice(0, hashes.size());
  hash_rows({&sample, 1}, hashes);
  std::vector<bool> seen(size_t{1} << hash_bits);
  size_t values = 0;
  size_t repeats = 0;
  for (size_t row = 0; row < hashes.size(); ++row) {
    // A run counts once, as the codec packs it well.
    if (!sample.is_null(row) && (row == 0 || hashes[row] != hashes[row - 1])) {
      auto bit = seen[mix(hashes[row]) >> (64 - hash_bits)];
      ++values;
      repeats += bit ? 1 : 0;
      bit = true;
    }
  }
  return values >= fewest_values && repeats < values / 10;
}

class ParquetWriter : public ColumnarWriter {
 public:
  ParquetWriter(ByteSink& output, const std::vector<Field>& fields, const Properties& properties)
      : output_(output), schema_(write_parquet_schema(fields)) {
    options_.compression(parquet_codec(properties))->version(parquet::ParquetVersion::PARQUET_1_0);
    options_.enable_page_checksum();
    if (choice_of(properties, "parquet.enable.dictionary", "true") == "false") {
      options_.disable_dictionary();
    }
    if (const auto zone = properties.find(instants_zone_property); zone != properties.end()) {
      zone_ = zone->second;
      options_.created_by(parquet::DEFAULT_CREATED_BY + std::string(instants_writer_suffix));
    }
  }

  void write(const Batch& rows) override {
    if (!file_) {
      choose_encodings(rows);
    }
    Levels levels{std::vector<uint32_t>(rows.rows), std::vector<int16_t>(rows.rows),
                  std::vector<int16_t>(rows.rows)};
    std::iota(levels.rows.begin(), levels.rows.end(), 0U);
    parquet::RowGroupWriter& group = *file().AppendRowGroup();
    for (size_t column = 0; column < rows.columns.size(); ++column) {
      write_node(group, *schema_->field(static_cast<int>(column)), rows.columns[column], levels, 0);
    }
    group.Close();
  }

  void finish() override { file().Close(); }

 private:
  /// libparquet takes this choice once a file.
  void choose_encodings(const Batch& rows) {
    for (size_t column = 0; column < rows.columns.size(); ++column) {
      const parquet::schema::Node& node = *schema_->field(static_cast<int>(column));
      if (node.is_primitive() && is_mostly_distinct(rows.columns[column])) {
        options_.disable_dictionary(node.name());
      }
    }
  }

  parquet::ParquetFileWriter& file() {
    if (!file_) {
      file_ = parquet::ParquetFileWriter::Open(
          std::make_shared<ArrowOutput>(output_), schema_, options_.build(),
          zone_.empty() ? nullptr : arrow::key_value_metadata({"writer.time.zone"}, {zone_}));
    }
    return *file_;
  }

  ByteSink& output_;
  std::shared_ptr<parquet::schema::GroupNode> schema_;
  parquet::WriterProperties::Builder options_;
  /// Timestamps are stored as they read. With this zone, so says a reader that would convert them.
  std::string zone_ = "UTC";
  std::unique_ptr<parquet::ParquetFileWriter> file_;
};

}  // namespace

std::unique_ptr<ColumnarWriter> create_parquet(ByteSink& output, const std::vector<Field>& fields,
                                               const Properties& properties) {
  return std::make_unique<ParquetWriter>(output, fields, properties);
}

}  // namespace hq
