#include "serde/avro/avro_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "serde/avro/container.hpp"
#include "serde/avro/decoder.hpp"
#include "serde/column_conversion.hpp"

namespace hq::avro {
namespace {

/// Runs `body`, and adds the file, and the column if there is one, to its errors.
template <class Body>
auto reading_avro(const FileStatus& file, std::string_view column, Body body) {
  try {
    return body();
  } catch (const Error& cause) {
    throw execution_error(fmt::format("Cannot read {}{} as Avro: {}",
                                      column.empty() ? "" : fmt::format("column {} of ", column), file.path,
                                      cause.message()));
  }
}

/// A batch is first walked to find where its fields start, so that only the values asked for are decoded.
class AvroReader : public RecordReader {
 public:
  AvroReader(const RowFormat& format, SchemaPtr wanted, const ReadRequest& request,
             const StatementContext& context)
      : format_(format), wanted_(std::move(wanted)), context_(context), warns_(request.warn) {
    for (const size_t index : request.columns) {
      AvroColumn& column = columns_.emplace_back(AvroColumn{.column = &format.columns[index]});
      if (const auto place = find_field(wanted_->type.fields(), format.columns, index, /*by_name=*/true)) {
        column.field = &wanted_->fields[*place];
        column.conversion = make_column_conversion(column.field->schema->type, column.column->type, context);
      }
    }
  }

  void open(const FileRange& range) override {
    const bool same_file = container_ && range.file.path == range_.file.path;
    range_ = range;
    records_left_ = 0;
    cursor_ = Cursor("");
    reading_avro(range.file, "", [&] {
      if (!same_file) {
        open_container();
      }
      if (container_) {
        container_->start(range.begin, range.end);
      }
    });
  }

  std::optional<size_t> next() override {
    return reading_avro(range_.file, "", [&]() -> std::optional<size_t> {
      if (records_left_ == 0) {
        if (!container_ || !container_->next(block_)) {
          return std::nullopt;
        }
        records_left_ = block_.records;
        cursor_ = Cursor(block_.bytes);
      }
      const size_t rows = std::min<uint64_t>(records_left_, context_.batch_rows);
      starts_.resize(rows * written_->fields.size());
      find_field_starts(*written_, cursor_, starts_);
      records_left_ -= rows;
      if (records_left_ == 0 && !cursor_.rest().empty()) {
        throw execution_error(fmt::format(
            "it is corrupt: the block at byte {} has bytes after its last record", block_.offset));
      }
      return rows;
    });
  }

  Vector decode(size_t index, const Selection& rows) override {
    const AvroColumn& column = columns_[index];
    if (column.field == nullptr) {
      return Vector::constant(column.column->type, Value(), rows.size());
    }
    VectorBuilder builder(column.field->schema->type, rows.size());
    reading_avro(range_.file, column.column->name, [&] {
      const char* const end = block_.bytes.data() + block_.bytes.size();
      for (const uint32_t row : rows) {
        Cursor cursor({column.source ? starts_[(row * written_->fields.size()) + *column.source] : end, end});
        column.decode(cursor, builder);
      }
    });
    return column.conversion(builder.finish());
  }

  Vector offsets(const Selection& rows) override {
    return Vector::constant(TypeKind::bigint, Value(static_cast<int64_t>(block_.offset)), rows.size());
  }

  uint64_t position() const override {
    if (!container_ || block_.records == 0) {
      return range_.begin;
    }
    const uint64_t stored = container_->position() - block_.offset;
    return container_->position() - (stored * records_left_ / block_.records);
  }

 private:
  struct AvroColumn {
    const Field* column = nullptr;
    /// Null if the table's schema no longer has it.
    const SchemaField* field = nullptr;
    ColumnConversion conversion;
    /// Among the file's fields.
    std::optional<size_t> source;
    Decoder decode;
  };

  /// Hadoop jobs leave files of no bytes, which hold no rows.
  void open_container() {
    container_.reset();
    if (range_.file.size == 0) {
      return;
    }
    ContainerReader container(file_system_for(range_.file.path).open(range_.file.path), range_.file.size);
    if (!written_ || container.schema() != written_json_) {
      written_ = parse_schema(container.schema(), LogicalTypes::all);
      written_json_ = container.schema();
    }
    const TimeZone zone = zone_of_instants(container);
    for (AvroColumn& column : columns_) {
      if (column.field != nullptr) {
        column.source = find_written_field(*written_, *column.field);
        column.decode = column.source ? make_decoder(*written_->fields[*column.source].schema,
                                                     *column.field->schema, zone)
                                      : make_default_decoder(*column.field, zone);
      }
    }
    warn_of_foreign_file();
    container_.emplace(std::move(container));
  }

  TimeZone zone_of_instants(const ContainerReader& container) const {
    if (const std::optional<std::string> name = container.metadata("writer.time.zone")) {
      if (const std::optional<TimeZone> zone = TimeZone::find(*name)) {
        return *zone;
      }
      throw execution_error(fmt::format("it was written in the unknown time zone '{}'", *name));
    }
    return context_.settings.boolean("hive.avro.timestamp.skip.conversion")
               ? TimeZone()
               : TimeZone::of_session(context_.settings);
  }

  void warn_of_foreign_file() const {
    const auto is_stored = [&](const SchemaField& field) {
      return find_written_field(*written_, field).has_value();
    };
    if (warns_ && !written_->fields.empty() && std::ranges::none_of(wanted_->fields, is_stored)) {
      context_.warnings.add(
          {.key = "no column of " + format_.subject,
           .text = fmt::format(
               "{} has none of the columns of {} (its first is `{}`), so its rows hold only defaults",
               range_.file.path, format_.subject, written_->fields[0].name),
           .rank = range_.file_number});
    }
  }

  const RowFormat& format_;
  SchemaPtr wanted_;
  const StatementContext& context_;
  bool warns_;
  std::vector<AvroColumn> columns_;

  FileRange range_;
  std::optional<ContainerReader> container_;
  std::string written_json_;
  SchemaPtr written_;

  Block block_;
  Cursor cursor_{""};
  uint64_t records_left_ = 0;
  /// By row of the batch, then by field of the file.
  std::vector<const char*> starts_;
};

}  // namespace

std::unique_ptr<RecordReader> make_avro_reader(const RowFormat& format, SchemaPtr wanted,
                                               const ReadRequest& request, const StatementContext& context) {
  return std::make_unique<AvroReader>(format, std::move(wanted), request, context);
}

SchemaPtr read_file_schema(const FileStatus& file) {
  return reading_avro(file, "", [&] {
    return parse_schema(ContainerReader(file_system_for(file.path).open(file.path), file.size).schema(),
                        LogicalTypes::all);
  });
}

}  // namespace hq::avro
