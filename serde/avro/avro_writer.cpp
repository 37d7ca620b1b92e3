#include "serde/avro/avro_writer.hpp"

#include <fmt/core.h>

#include <utility>

#include "serde/avro/container.hpp"
#include "serde/avro/encoder.hpp"
#include "serde/column_conversion.hpp"

namespace hq::avro {
namespace {

/// As in Avro's own writers.
constexpr size_t block_bytes = 64'000;
/// For records of no bytes.
constexpr size_t block_records = 64'000;

const BlockCodec& chosen_codec(const RowFormat& format, const Settings& settings) {
  const std::string by_settings =
      settings.boolean("hive.exec.compress.output") ? settings.text("avro.output.codec") : "null";
  try {
    return block_codec(format.property("avro.output.codec").value_or(by_settings));
  } catch (const Error& cause) {
    throw execution_error(fmt::format("Cannot write {} as Avro: {}", format.subject, cause.message()));
  }
}

class AvroWriter : public RecordWriter {
 public:
  AvroWriter(const RowFormat& format, const TableSchema& schema, std::unique_ptr<ByteSink> output,
             const StatementContext& context)
      : format_(format),
        record_(schema.record),
        context_(context),
        output_(std::move(output)),
        // UTC has no gap in which a timestamp could be lost.
        container_(*output_,
                   {{"avro.schema", compact_schema(schema.json)},
                    {"writer.time.zone", "UTC"},
                    {"writer.proleptic", "true"}},
                   chosen_codec(format, context.settings)) {
    const std::span<const Field> fields = record_->type.fields();
    for (size_t i = 0; i < fields.size(); ++i) {
      const std::optional<size_t> column = find_field(format.columns, fields, i, /*by_name=*/true);
      if (!column) {
        throw execution_error(
            fmt::format("The Avro schema of {} has a field {}, which is not among its columns",
                        format.subject, fields[i].name));
      }
      sources_.push_back(
          {*column, make_column_conversion(format.columns[*column].type, fields[i].type, context)});
    }
  }

  void write_rows(const Batch& batch, std::span<const uint32_t> rows) override {
    const Selection chosen = Selection::of(rows);
    std::vector<Vector> fields;
    for (const FieldSource& source : sources_) {
      fields.push_back(source.conversion(batch.columns[source.column].select(chosen)));
    }
    for (size_t row = 0; row < rows.size(); ++row) {
      append_record(fields, row);
      if (++records_ >= block_records || block_.size() >= block_bytes) {
        write_block();
      }
    }
  }

  void pause() override {
    write_block();
    block_.shrink_to_fit();
    output_->pause();
  }

  void finish() override {
    write_block();
    output_->finish();
    if (encoder_.cut_timestamps() > 0) {
      context_.warnings.add({.text = fmt::format("{{count}} timestamp(s) written to {} were cut to "
                                                 "milliseconds, which is all that Hive's Avro tables hold",
                                                 format_.subject),
                             .count = encoder_.cut_timestamps()});
    }
  }

 private:
  struct FieldSource {
    size_t column;
    ColumnConversion conversion;
  };

  void append_record(std::span<const Vector> fields, size_t row) {
    for (size_t i = 0; i < fields.size(); ++i) {
      try {
        encoder_.append(block_, *record_->fields[i].schema, fields[i], row);
      } catch (const Error& cause) {
        throw execution_error(fmt::format("Cannot write column {} of {} as Avro: {}",
                                          format_.columns[sources_[i].column].name, format_.subject,
                                          cause.message()));
      }
    }
  }

  void write_block() {
    if (records_ > 0) {
      container_.write_block(std::exchange(records_, 0), block_);
      block_.clear();
    }
  }

  const RowFormat& format_;
  SchemaPtr record_;
  const StatementContext& context_;
  std::unique_ptr<ByteSink> output_;
  ContainerWriter container_;
  std::vector<FieldSource> sources_;
  Encoder encoder_;
  std::string block_;
  uint64_t records_ = 0;
};

}  // namespace

std::unique_ptr<RecordWriter> make_avro_writer(const RowFormat& format, const TableSchema& schema,
                                               std::unique_ptr<ByteSink> output,
                                               const StatementContext& context) {
  return std::make_unique<AvroWriter>(format, schema, std::move(output), context);
}

}  // namespace hq::avro
