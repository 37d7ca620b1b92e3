#include "tests/fuzz/fuzz_target.hpp"

#include "core/calendar.hpp"
#include "core/text_conversion.hpp"
#include "core/vector_builder.hpp"
#include "tests/unit/scratch_folder.hpp"

namespace hq {
namespace {

constexpr int64_t seed_rows = 12;

Value seed_value(const Type& type, int64_t number) {
  Value::Values parts;
  switch (type.storage()) {
    case Storage::byte:
      return Value(number % 2 == 0);
    case Storage::float64:
      return Value(static_cast<double>(number) / 4);
    case Storage::string:
      return Value(std::string(fit_text(std::string(static_cast<size_t>(number) * 2, 'x') + "é", type)));
    case Storage::list:
      for (int64_t element = 0; element < number % 3; ++element) {
        parts.push_back(seed_value(type.element(), number + element));
      }
      return Value(parts);
    case Storage::record:
      for (const Field& field : type.fields()) {
        const bool is_union = type.is(TypeKind::union_type);
        parts.push_back(is_union && parts.size() > 1 ? Value()
                                                     : seed_value(field.type, is_union ? 0 : number));
      }
      return Value(parts);
    default:
      if (type.is(TypeKind::decimal)) {
        return Value(Int128{number % 10});
      }
      return type.storage() == Storage::int64 ? Value(number * 7)
                                              : Value(nanos_from_days(number) + number * nanos_per_milli);
  }
}

void read_range(RecordReader& reader, const FileRange& range, size_t columns) {
  reader.open(range);
  std::string text;
  while (const std::optional<size_t> rows = reader.next()) {
    for (size_t column = 0; column < columns && *rows > 0; ++column) {
      const Vector values = reader.decode(column, Selection::range(0, *rows));
      for (size_t row = 0; row < *rows; ++row) {
        text.clear();
        append_text(text, values, row);
      }
    }
  }
}

}  // namespace

std::vector<Field> fuzz_columns() {
  return {{"flag", TypeKind::boolean},
          {"small", TypeKind::tinyint},
          {"id", TypeKind::integer},
          {"big", TypeKind::bigint},
          {"ratio", TypeKind::float64},
          {"price", Type::decimal(7, 2)},
          {"wide", Type::decimal(30, 8)},
          {"name", TypeKind::string},
          {"code", Type::character(3)},
          {"bytes", TypeKind::binary},
          {"day", TypeKind::date},
          {"moment", TypeKind::timestamp},
          {"tags", Type::array(TypeKind::string)},
          {"parts",
           Type::map(TypeKind::string,
                     Type::structure({{"n", TypeKind::integer}, {"more", Type::array(TypeKind::float32)}}))}};
}

std::string write_seed_file(const RowFormat& format, const Settings& settings) {
  Batch batch{.rows = seed_rows};
  for (const Field& column : format.columns) {
    VectorBuilder builder(column.type);
    for (int64_t row = 0; row < seed_rows; ++row) {
      builder.add_value((row + std::ssize(batch.columns)) % 5 == 4 ? Value() : seed_value(column.type, row));
    }
    batch.columns.push_back(builder.finish());
  }
  const StatementContext context{.settings = settings};
  const auto serde = make_serde(format);
  std::string bytes;
  const auto writer = serde->make_writer(make_memory_sink(bytes), context);
  writer->write(batch);
  writer->finish();
  return bytes;
}

void read_fuzzed_file(const RowFormat& format, std::string_view bytes, const std::string& extension) {
  static const ScratchFolder folder;
  const FileStatus file = folder.put("input" + extension, bytes);
  const StatementContext context{.batch_rows = 5};
  ReadRequest request;
  for (size_t column = 0; column < format.columns.size(); ++column) {
    request.columns.push_back(column);
    request.ids.push_back(static_cast<ColumnId>(column));
  }
  const auto serde = make_serde(format);
  const auto reader = serde->make_reader(request, context);
  const uint64_t middle = serde->can_split(file) && file.size > 1 ? file.size / 2 : file.size;
  read_range(*reader, {file, 0, middle}, format.columns.size());
  if (middle < file.size) {
    read_range(*reader, {file, middle, file.size}, format.columns.size());
  }
}

}  // namespace hq
