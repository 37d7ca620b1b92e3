#include "serde/avro/avro_editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "serde/avro/container.hpp"
#include "serde/avro/decoder.hpp"
#include "serde/avro/encoder.hpp"
#include "serde/column_conversion.hpp"
#include "serde/editing/batch_editor.hpp"

namespace hq::avro {
namespace {

/// Whether it, or a part of it, is a timestamp in a unit of fewer nanoseconds than `unit`.
bool has_times_finer_than(const Schema& schema, int64_t unit) {
  const auto in_part = [unit](const SchemaPtr& part) { return has_times_finer_than(*part, unit); };
  return (schema.time_unit != 0 && schema.time_unit < unit) ||
         std::ranges::any_of(schema.children, in_part) ||
         std::ranges::any_of(schema.fields, in_part, &SchemaField::schema);
}

bool holds_all_of(const Type& wanted, const Type& written) {
  if (written.is_primitive() || written.kind() != wanted.kind()) {
    return written == wanted || written.is(TypeKind::null) ||
           (written.is_integral() && wanted.is(TypeKind::bigint)) ||
           ((written.is(TypeKind::float32) || written.is(TypeKind::integer)) &&
            wanted.is(TypeKind::float64)) ||
           (written.is_text() && wanted.is(TypeKind::string));
  }
  for (size_t part = 0; part < written.fields().size(); ++part) {
    const auto place = find_field(wanted.fields(), written.fields(), part, written.is(TypeKind::structure));
    if (!place || !holds_all_of(wanted.fields()[*place].type, written.fields()[part].type)) {
      return false;
    }
  }
  return true;
}

bool has_room_for_file(const Schema& wanted, const Schema& written) {
  std::vector<bool> is_kept(written.fields.size());
  for (const SchemaField& field : wanted.fields) {
    if (const std::optional<size_t> place = find_written_field(written, field)) {
      is_kept[*place] = holds_all_of(field.schema->type, written.fields[*place].schema->type);
    }
  }
  constexpr int64_t millisecond = 1'000'000;
  return std::count(is_kept.begin(), is_kept.end(), false) == 0 &&
         !has_times_finer_than(written, millisecond);
}

/// For each updated column, the file's field; nothing unless all are there and take what the table's do.
std::optional<std::vector<size_t>> updated_fields(const EditRequest& request, const Schema& wanted,
                                                  const Schema& written, bool is_in_utc) {
  std::vector<size_t> places;
  for (const size_t column : request.columns) {
    const auto field = find_field(wanted.type.fields(), request.format.columns, column, /*by_name=*/true);
    const auto place = field ? find_written_field(written, wanted.fields[*field]) : std::nullopt;
    if (!place) {
      return std::nullopt;
    }
    const Schema& schema = *written.fields[*place].schema;
    const Type& type = request.format.columns[column].type;
    const bool widens = type.is_integral() && schema.type.is(TypeKind::integer) && !type.is(TypeKind::bigint);
    if ((schema.type != type && !widens) || (!is_in_utc && has_times_finer_than(schema, INT64_MAX))) {
      return std::nullopt;
    }
    places.push_back(*place);
  }
  return places;
}

/// Copies the bytes of every field that is not updated.
class AvroEditor final : public FileEditor {
 public:
  AvroEditor(const EditRequest& request, ContainerReader input, SchemaPtr schema,
             std::span<const size_t> places, std::unique_ptr<ByteSink> output,
             const StatementContext& context)
      : request_(request),
        context_(context),
        input_(std::move(input)),
        schema_(std::move(schema)),
        column_of_field_(schema_->fields.size()),
        starts_(schema_->fields.size()),
        output_(std::move(output)),
        container_(*output_, input_.all_metadata(),
                   block_codec(input_.metadata("avro.codec").value_or("null"))) {
    for (size_t column = 0; column < places.size(); ++column) {
      column_of_field_[places[column]] = column;
    }
    input_.start(0, request.file.size);
  }

  void keep(uint64_t rows) override {
    for (; rows > 0 && reach_record(); --rows) {
      copy_ += take_record();
      ++copied_records_;
    }
  }

  void remove() override { take_record(); }

  void update(const Batch& values, size_t row) override {
    const std::string_view record = take_record();
    for (size_t field = 0; field < starts_.size(); ++field) {
      if (const std::optional<size_t> column = column_of_field_[field]) {
        append_value(schema_->fields[field], values.columns[*column], row);
      } else {
        copy_.append(starts_[field], field + 1 < starts_.size() ? starts_[field + 1] : record.end());
      }
    }
    ++copied_records_;
  }

  bool finish() override {
    keep(UINT64_MAX);
    output_->finish();
    if (encoder_.cut_timestamps() > 0) {
      context_.warnings.add({.text = fmt::format("{{count}} timestamp(s) written to {} were cut to the unit "
                                                 "of the file's schema",
                                                 request_.format.subject),
                             .count = encoder_.cut_timestamps()});
    }
    return has_records_;
  }

 private:
  bool reach_record() {
    while (block_.records == 0) {
      context_.throw_if_cancelled();
      if (copied_records_ > 0) {
        container_.write_block(std::exchange(copied_records_, 0), std::exchange(copy_, {}));
        has_records_ = true;
      }
      if (!input_.next(block_)) {
        return false;
      }
      cursor_ = Cursor(block_.bytes);
    }
    return true;
  }

  std::string_view take_record() {
    if (!reach_record()) {
      throw missing_row_error(request_);
    }
    const std::string_view rest = cursor_.rest();
    find_field_starts(*schema_, cursor_, starts_);
    --block_.records;
    return rest.substr(0, rest.size() - cursor_.rest().size());
  }

  void append_value(const SchemaField& field, const Vector& values, size_t row) {
    try {
      encoder_.append(copy_, *field.schema, values, row);
    } catch (const Error& cause) {
      throw unsafe_edit_error(request_, fmt::format("in its field {}, {}", field.name, cause.message()));
    }
  }

  const EditRequest& request_;
  const StatementContext& context_;
  ContainerReader input_;
  SchemaPtr schema_;
  std::vector<std::optional<size_t>> column_of_field_;
  /// Its `records` counts those that are left.
  Block block_;
  Cursor cursor_{""};
  std::vector<const char*> starts_;

  std::unique_ptr<ByteSink> output_;
  ContainerWriter container_;
  Encoder encoder_;
  std::string copy_;
  uint64_t copied_records_ = 0;
  bool has_records_ = false;
};

}  // namespace

std::unique_ptr<FileEditor> make_avro_editor(const SerDe& serde, const Schema& wanted,
                                             const EditRequest& request, std::unique_ptr<ByteSink> output,
                                             const StatementContext& context) {
  ContainerReader input(file_system_for(request.file.path).open(request.file.path), request.file.size);
  SchemaPtr written = parse_schema(input.schema(), LogicalTypes::all);
  const bool is_in_utc = input.metadata("writer.time.zone") == "UTC";
  if (const auto places = updated_fields(request, wanted, *written, is_in_utc)) {
    return std::make_unique<AvroEditor>(request, std::move(input), std::move(written), *places,
                                        std::move(output), context);
  }
  if (!has_room_for_file(wanted, *written)) {
    throw unsafe_edit_error(request,
                            "its schema has no room for the new values, and the table's none for all that "
                            "it holds. INSERT OVERWRITE keeps what a query reads");
  }
  return make_recoding_editor(serde, request, std::move(output), context);
}

}  // namespace hq::avro
