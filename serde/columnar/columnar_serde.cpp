#include "serde/columnar/columnar_serde.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/batch_builder.hpp"
#include "serde/columnar/columnar_editor.hpp"
#include "serde/columnar/columnar_reader.hpp"
#include "serde/columnar/module_loader.hpp"

namespace hq {
namespace {

/// A row group is large enough to compress well, and small enough to share a file out among tasks.
constexpr size_t group_batches = 64;
constexpr size_t group_bytes = size_t{64} << 20;

std::vector<Type> field_types(const std::vector<Field>& fields) {
  std::vector<Type> types(fields.size());
  std::ranges::transform(fields, types.begin(), &Field::type);
  return types;
}

/// Gathers a row group before the library sees any of it, so a waiting writer takes little memory.
class GroupWriter : public RecordWriter {
 public:
  GroupWriter(const ColumnarKind& kind, const RowFormat& format, std::unique_ptr<ByteSink> output,
              const StatementContext& context)
      : kind_(kind),
        library_(columnar_module().*kind.format),
        format_(format),
        context_(context),
        output_(std::move(output)),
        group_(field_types(format.columns)),
        memory_(context.memory) {}

  void write_rows(const Batch& batch, std::span<const uint32_t> rows) override {
    group_.append(batch, rows);
    memory_.resize(group_.bytes());
    if (group_.rows() >= group_batches * context_.batch_rows || memory_.bytes() >= group_bytes) {
      const size_t full = group_.rows();
      write_group(false);
      // Where one group has filled, the next is likely to.
      group_ = BatchBuilder(field_types(format_.columns), full);
    }
  }

  void pause() override { output_->pause(); }
  bool keeps_rows() const override { return true; }

  void finish() override {
    write_group(true);
    output_->finish();
  }

 private:
  void write_group(bool last) {
    try {
      if (!writer_) {
        writer_ = library_.create(*output_, format_.columns, properties());
      }
      if (group_.rows() > 0) {
        writer_->write(group_.finish());
      }
      if (last) {
        writer_->finish();
        writer_ = nullptr;
      }
    } catch (const std::exception& cause) {
      throw execution_error(
          fmt::format("Cannot write {} as {}: {}", format_.subject, kind_.name, cause.what()));
    }
    memory_.resize(0);
  }

  Properties properties() const {
    Properties all = format_.table_properties;
    all.insert(format_.storage.properties.begin(), format_.storage.properties.end());
    for (const auto& setting : context_.settings.changed()) {
      if (setting.first.starts_with(kind_.property_prefix)) {
        all.insert(setting);
      }
    }
    if (const auto codec = context_.settings.find("hive.exec.orc.default.compress")) {
      all.emplace("orc.compress", *codec);
    }
    return all;
  }

  const ColumnarKind& kind_;
  const ColumnarFormat& library_;
  const RowFormat& format_;
  const StatementContext& context_;
  std::unique_ptr<ByteSink> output_;
  std::unique_ptr<ColumnarWriter> writer_;
  BatchBuilder group_;
  Reservation memory_;
};

class ColumnarSerDe : public SerDe {
 public:
  ColumnarSerDe(const ColumnarKind& kind, RowFormat format) : kind_(kind), format_(std::move(format)) {}

  bool can_split(const FileStatus&) const override { return true; }
  std::optional<uint64_t> stored_row_count(const FileStatus& file) const override {
    return open_columnar_file(kind_, file)->rows();
  }
  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return make_columnar_reader(kind_, format_, request, context);
  }

  std::string file_extension(const Settings&) const override { return ""; }
  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    return std::make_unique<GroupWriter>(kind_, format_, std::move(output), context);
  }

  std::unique_ptr<FileEditor> make_editor(const EditRequest& request, std::unique_ptr<ByteSink> output,
                                          const StatementContext& context) const override {
    const auto make_copy_writer = [&](const RowFormat& written) {
      return std::make_unique<GroupWriter>(kind_, written, std::move(output), context);
    };
    return make_columnar_editor(kind_, request, make_copy_writer, context);
  }

 private:
  const ColumnarKind& kind_;
  RowFormat format_;
};

}  // namespace

std::unique_ptr<const SerDe> make_parquet_serde(const RowFormat& format) {
  return std::make_unique<ColumnarSerDe>(parquet_kind, format);
}

std::unique_ptr<const SerDe> make_orc_serde(const RowFormat& format) {
  return std::make_unique<ColumnarSerDe>(orc_kind, format);
}

}  // namespace hq
