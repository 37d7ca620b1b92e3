#include "serde/thrift/thrift_serde.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/error.hpp"
#include "serde/hadoop/sequence_file.hpp"
#include "serde/thrift/records.hpp"

namespace hq {
namespace {

using SchemaPtr = std::shared_ptr<const thrift::Schema>;

/// A field can be found only by walking all before it, so one walk decodes every column that may be asked
/// for.
class ThriftRecordDecoder final : public RecordDecoder {
 public:
  ThriftRecordDecoder(SchemaPtr schema, std::vector<size_t> wanted)
      : schema_(std::move(schema)), wanted_(std::move(wanted)), columns_(schema_->row.children.size()) {}

  void load(std::span<const std::string_view> records, const FileRange& /*range*/) override {
    std::vector<VectorBuilder> builders;
    builders.reserve(wanted_.size());
    std::vector<VectorBuilder*> by_column(columns_.size());
    for (const size_t column : wanted_) {
      by_column[column] = &builders.emplace_back(schema_->row.children[column].type, records.size());
    }
    for (const std::string_view record : records) {
      decode_record(record, by_column);
    }
    for (size_t column = 0; column < columns_.size(); ++column) {
      columns_[column] = by_column[column] != nullptr ? by_column[column]->finish() : Vector();
    }
  }

  Vector decode(size_t field, const Selection& rows) override {
    return columns_[field].select(rows).flatten();
  }

 private:
  void decode_record(std::string_view record, std::span<VectorBuilder* const> builders) const {
    try {
      thrift::decode_record(*schema_, record, builders);
    } catch (const Error& error) {
      throw execution_error(fmt::format("a record does not fit the table in Thrift's {} protocol: {}",
                                        schema_->protocol == thrift::Protocol::binary ? "binary" : "compact",
                                        error.message()));
    }
  }

  SchemaPtr schema_;
  std::vector<size_t> wanted_;
  std::vector<Vector> columns_;
};

}  // namespace

std::unique_ptr<const SerDe> make_thrift_serde(const RowFormat& format) {
  if (!is_sequence_file(format.storage)) {
    throw semantic_error(fmt::format("The Thrift records of {} need STORED AS SEQUENCEFILE", format.subject));
  }
  const auto schema = std::make_shared<const thrift::Schema>(thrift::read_schema(format));
  RecordCodec codec;
  codec.make_decoder = [schema](const ReadRequest& request, const StatementContext& /*context*/) {
    return std::make_unique<ThriftRecordDecoder>(schema, request.columns);
  };
  codec.make_encoder = [schema](const StatementContext& /*context*/) {
    return [schema](std::string& out, const Batch& batch, size_t row) {
      thrift::encode_record(*schema, batch, row, out);
    };
  };
  return make_sequence_file_serde(format, std::move(codec));
}

}  // namespace hq
