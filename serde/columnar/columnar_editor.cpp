#include "serde/columnar/columnar_editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "serde/columnar/columnar_reader.hpp"
#include "serde/columnar/parquet_values.hpp"
#include "serde/editing/batch_editor.hpp"
#include "serde/stored_schema.hpp"

namespace hq {
namespace {

bool has_part_of_kind(std::span<const Field> fields, TypeKind kind) {
  return std::ranges::any_of(fields, [kind](const Field& field) {
    return field.type.is(kind) || has_part_of_kind(field.type.fields(), kind);
  });
}

/// How the columns of a file become those of its copy.
struct CopyLayout {
  std::unique_ptr<ColumnarFile> file;
  ConversionRules rules;
  /// The file's, then those that it lacks. An updated one has the type that the update needs.
  std::vector<Field> fields;
  /// For each updated column, its place among them.
  std::vector<size_t> places;
};

CopyLayout lay_out_copy(const ColumnarKind& kind, const EditRequest& request,
                        const StatementContext& context) {
  CopyLayout layout{.file = open_columnar_file(kind, request.file)};
  layout.rules = rules_for_file(kind, request.format, *layout.file, request.file.path, context);
  layout.fields = layout.file->fields();
  const std::vector<Field>& columns = request.format.columns;
  for (const size_t column : request.columns) {
    while (!find_field(layout.fields, columns, column, layout.rules.by_name)) {
      const size_t next = layout.fields.size();
      layout.fields.push_back(layout.rules.by_name ? columns[column]
                                                   : Field{fmt::format("_col{}", next), columns[next].type});
    }
    const size_t place = find_field(layout.fields, columns, column, layout.rules.by_name).value();
    layout.places.push_back(place);
    Type& type = layout.fields[place].type;
    if (!(type.is(TypeKind::timestamp_local) && columns[column].type.is(TypeKind::timestamp))) {
      type = columns[column].type;
    }
  }
  return layout;
}

class ColumnarEditor final : public BatchEditor {
 public:
  ColumnarEditor(const ColumnarKind& kind, const EditRequest& request, CopyLayout layout,
                 const std::function<std::unique_ptr<RecordWriter>(const RowFormat&)>& make_writer,
                 const StatementContext& context)
      : BatchEditor(request, layout.places, context),
        kind_(kind),
        layout_(std::move(layout)),
        written_(request.format) {
    written_.columns = layout_.fields;
    if (&kind == &parquet_kind) {
      store_instants_as_timestamps();
    }
    for (const size_t place : layout_.places) {
      retypings_.push_back(retyping_of(place));
    }
    writer_ = make_writer(written_);
    ColumnarRequest all{.end = request.file.size,
                        .fields = std::vector<size_t>(layout_.file->fields().size()),
                        .batch_rows = context.batch_rows};
    std::iota(all.fields.begin(), all.fields.end(), 0);
    reading_columnar(kind, request.file.path, [&] { layout_.file->start(all); });
  }

 private:
  /// From the type that a column had in the file to the one that it gets, and back. Null if they are one.
  struct Retyping {
    ColumnConversion there;
    ColumnConversion back;
  };

  /// Parquet is written with one kind of timestamp. Instants keep their values and their zone, unless there
  /// are timestamps of the other kind too: then they become what the zone's clocks showed.
  void store_instants_as_timestamps() {
    if (!has_part_of_kind(layout_.fields, TypeKind::timestamp_local)) {
      return;
    }
    ConversionRules rules{.zone = layout_.rules.zone};
    if (!has_part_of_kind(layout_.fields, TypeKind::timestamp)) {
      rules.zone = TimeZone();
      written_.table_properties[instants_zone_property] = layout_.file->writer_zone().value_or("");
    }
    for (Field& field : written_.columns) {
      const Type stored = std::exchange(field.type, declared_type(field.type));
      to_written_.push_back(make_column_conversion(stored, field.type, context_, rules));
    }
  }

  Retyping retyping_of(size_t place) const {
    const std::vector<Field>& stored = layout_.file->fields();
    const Type& type = layout_.fields[place].type;
    if (place >= stored.size() || stored[place].type == type) {
      return {};
    }
    try {
      return {make_column_conversion(stored[place].type, type, context_, layout_.rules),
              make_column_conversion(type, stored[place].type, context_, layout_.rules)};
    } catch (const Error&) {
      throw retyping_error(place);
    }
  }

  Error retyping_error(size_t place) const {
    const Field& stored = layout_.file->fields()[place];
    return unsafe_edit_error(
        request_, fmt::format("it stores column {} as {}, and as {} other rows would lose their values. "
                              "INSERT OVERWRITE keeps what a query reads",
                              stored.name, stored.type.name(), layout_.fields[place].type.name()));
  }

  std::optional<Batch> read() override {
    ColumnarFile& file = *layout_.file;
    Batch batch;
    reading_columnar(kind_, request_.file.path, [&] {
      batch.rows = file.next();
      for (size_t place = 0; place < layout_.fields.size() && batch.rows > 0; ++place) {
        batch.columns.push_back(place < file.fields().size()
                                    ? file.read(place)
                                    : Vector::constant(layout_.fields[place].type, Value(), batch.rows));
      }
    });
    return batch.rows == 0 ? std::nullopt : std::optional(std::move(batch));
  }

  Vector old_values(size_t column, const Vector& values) override {
    const Retyping& retyping = retypings_[column];
    if (!retyping.there) {
      return values;
    }
    Vector converted = retyping.there(values);
    const Vector restored = retyping.back(converted);
    for (size_t row = 0; row < values.size(); ++row) {
      if (restored.value_at(row) != values.value_at(row)) {
        throw retyping_error(layout_.places[column]);
      }
    }
    return converted;
  }

  Vector new_values(size_t column, const Vector& values) override {
    const Type& type = layout_.fields[layout_.places[column]].type;
    if (values.type() == type) {
      return values;
    }
    VectorBuilder instants(type, values.size());
    for (size_t row = 0; row < values.size(); ++row) {
      values.is_null(row) ? instants.add_null()
                          : instants.add_int128(layout_.rules.zone.value().to_utc(values.at<Int128>(row)));
    }
    return instants.finish();
  }

  void write(const Batch& rows) override {
    Batch written = rows;
    for (size_t place = 0; place < to_written_.size(); ++place) {
      written.columns[place] = to_written_[place](rows.columns[place]);
    }
    writer_->write(written);
  }

  void finish_output() override { writer_->finish(); }

  const ColumnarKind& kind_;
  CopyLayout layout_;
  /// By updated column.
  std::vector<Retyping> retypings_;
  RowFormat written_;
  /// By field; empty if all are written as they are.
  std::vector<ColumnConversion> to_written_;
  std::unique_ptr<RecordWriter> writer_;
};

}  // namespace

std::unique_ptr<FileEditor> make_columnar_editor(
    const ColumnarKind& kind, const EditRequest& request,
    const std::function<std::unique_ptr<RecordWriter>(const RowFormat&)>& make_writer,
    const StatementContext& context) {
  return std::make_unique<ColumnarEditor>(kind, request, lay_out_copy(kind, request, context), make_writer,
                                          context);
}

}  // namespace hq
