#include <algorithm>
#include <map>
#include <orc/OrcFile.hh>
#include <sstream>

#include "core/ascii.hpp"
#include "core/error.hpp"
#include "serde/columnar/module/formats.hpp"
#include "serde/columnar/module/orc_types.hpp"
#include "serde/columnar/module/orc_vectors.hpp"

namespace hq {
namespace {

/// A quarter of Hive's, so that a file of moderate size is still read by several tasks.
constexpr std::string_view default_stripe_bytes = "16777216";
/// A stripe can end after each such batch.
constexpr size_t orc_batch_rows = 2048;

class OrcOutput : public orc::OutputStream {
 public:
  explicit OrcOutput(ByteSink& sink) : sink_(sink) {}

  uint64_t getLength() const override { return length_; }
  uint64_t getNaturalWriteSize() const override { return uint64_t{256} << 10; }
  const std::string& getName() const override { return name_; }
  void close() override {}

  void write(const void* data, size_t length) override {
    sink_.write({static_cast<const char*>(data), length});
    length_ += length;
  }

 private:
  ByteSink& sink_;
  uint64_t length_ = 0;
  std::string name_ = "the file";
};

orc::CompressionKind orc_codec(const Properties& properties) {
  const std::string name = choice_of(properties, "orc.compress", "zlib");
  static const std::map<std::string, orc::CompressionKind> codecs = {{"none", orc::CompressionKind_NONE},
                                                                     {"zlib", orc::CompressionKind_ZLIB},
                                                                     {"snappy", orc::CompressionKind_SNAPPY},
                                                                     {"lz4", orc::CompressionKind_LZ4},
                                                                     {"zstd", orc::CompressionKind_ZSTD}};
  if (!codecs.contains(name)) {
    throw unsupported("orc.compress=" + name);
  }
  return codecs.at(name);
}

template <class Number>
Number number_of(const Properties& properties, const std::string& name, std::string_view otherwise) {
  const std::string text = choice_of(properties, name, otherwise);
  Number number{};
  if (std::istringstream in(text); !(in >> number) || !in.eof()) {
    throw execution_error(name + " is '" + text + "', not a number");
  }
  return number;
}

std::set<uint64_t> bloom_filter_columns(const orc::Type& schema, const Properties& properties) {
  std::set<uint64_t> columns;
  std::istringstream names(choice_of(properties, "orc.bloom.filter.columns", ""));
  for (std::string name; std::getline(names >> std::ws, name, ',');) {
    for (uint64_t field = 0; field < schema.getSubtypeCount(); ++field) {
      if (name == "*" || name == to_lower(schema.getFieldName(field))) {
        columns.insert(schema.getSubtype(field)->getColumnId());
      }
    }
  }
  return columns;
}

/// Each column has several streams with buffers of their own, about 500 KiB by default.
constexpr uint64_t many_columns = 200;
constexpr uint64_t small_buffer_bytes = 4096;

class OrcWriter : public ColumnarWriter {
 public:
  OrcWriter(ByteSink& output, const std::vector<Field>& fields, const Properties& properties)
      : row_type_(Type::structure(fields)), schema_(type_to_orc(row_type_)), output_(output) {
    orc::WriterOptions options;
    options.setCompression(orc_codec(properties))
        .setStripeSize(number_of<uint64_t>(properties, "orc.stripe.size", default_stripe_bytes))
        .setRowIndexStride(number_of<uint64_t>(properties, "orc.row.index.stride", "10000"))
        .setDictionaryKeySizeThreshold(number_of<double>(properties, "orc.dictionary.key.threshold", "0.8"))
        .setColumnsUseBloomFilter(bloom_filter_columns(*schema_, properties))
        .setBloomFilterFPP(number_of<double>(properties, "orc.bloom.filter.fpp", "0.05"));
    if (schema_->getMaximumColumnId() > many_columns) {
      options.setMemoryBlockSize(small_buffer_bytes)
          .setOutputBufferCapacity(small_buffer_bytes)
          .setCompressionBlockSize(4 * small_buffer_bytes);
    }
    file_ = orc::createWriter(*schema_, &output_, options);
  }

  void write(const Batch& rows) override {
    const auto batch = file_->createRowBatch(std::min(orc_batch_rows, rows.rows));
    for (size_t begin = 0; begin < rows.rows; begin += orc_batch_rows) {
      const Batch part = rows.slice(begin, std::min(orc_batch_rows, rows.rows - begin));
      const Selection all = Selection::range(0, part.rows);
      vector_to_orc(Vector::record(row_type_, part.rows, part.columns), {all.data(), all.size()}, *batch);
      file_->add(*batch);
    }
  }

  void finish() override { file_->close(); }

 private:
  Type row_type_;
  std::unique_ptr<orc::Type> schema_;
  OrcOutput output_;
  std::unique_ptr<orc::Writer> file_;
};

}  // namespace

std::unique_ptr<ColumnarWriter> create_orc(ByteSink& output, const std::vector<Field>& fields,
                                           const Properties& properties) {
  return std::make_unique<OrcWriter>(output, fields, properties);
}

}  // namespace hq
