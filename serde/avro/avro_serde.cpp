#include "serde/avro/avro_serde.hpp"

#include <mutex>

#include "serde/avro/avro_editor.hpp"
#include "serde/avro/avro_reader.hpp"
#include "serde/avro/avro_writer.hpp"

namespace hq {
namespace {

class AvroSerDe : public SerDe {
 public:
  explicit AvroSerDe(RowFormat format) : format_(std::move(format)) {
    if (!avro::has_external_schema(format_)) {
      schema();
    }
  }

  bool can_split(const FileStatus& /*file*/) const override { return true; }
  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return avro::make_avro_reader(format_, schema().record, request, context);
  }

  std::string file_extension(const Settings& /*settings*/) const override { return ""; }
  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    return avro::make_avro_writer(format_, schema(), std::move(output), context);
  }

  std::unique_ptr<FileEditor> make_editor(const EditRequest& request, std::unique_ptr<ByteSink> output,
                                          const StatementContext& context) const override {
    return avro::make_avro_editor(*this, *schema().record, request, std::move(output), context);
  }

 private:
  /// Loaded on first use, since it may be in a file.
  const avro::TableSchema& schema() const {
    const std::lock_guard lock(mutex_);
    if (!schema_) {
      schema_ = avro::load_table_schema(format_);
    }
    return *schema_;
  }

  RowFormat format_;
  mutable std::mutex mutex_;
  mutable std::optional<avro::TableSchema> schema_;
};

}  // namespace

std::unique_ptr<const SerDe> make_avro_serde(const RowFormat& format) {
  return std::make_unique<AvroSerDe>(format);
}

}  // namespace hq
