#pragma once

#include <algorithm>
#include <bit>
#include <random>

#include "core/calendar.hpp"
#include "core/decimal.hpp"
#include "core/vector_builder.hpp"
#include "serde/serde.hpp"

// Seeded rows of any types, and their way through a SerDe.
namespace hq {

using Rows = std::vector<Value::Values>;

class RandomData {
 public:
  explicit RandomData(unsigned seed) : random_(seed) {}

  size_t below(size_t limit) { return random_() % limit; }

  Type primitive_type() {
    const Type types[] = {TypeKind::boolean, TypeKind::tinyint, TypeKind::integer,   TypeKind::bigint,
                          TypeKind::float64, TypeKind::string,  TypeKind::timestamp, TypeKind::date,
                          TypeKind::binary,  Type::varchar(40)};
    const int precision = 1 + static_cast<int>(below(Type::max_precision));
    return below(4) == 0 ? Type::decimal(precision, static_cast<int>(below(precision + 1)))
                         : types[below(std::size(types))];
  }

  Type type(int depth) {
    switch (depth == 0 ? SIZE_MAX : below(8)) {
      case 0:
        return Type::array(type(depth - 1));
      case 1:
        return Type::map(TypeKind::integer, type(depth - 1));
      case 2:
        return Type::structure({{"a", primitive_type()}, {"b", type(depth - 1)}});
      default:
        return primitive_type();
    }
  }

  Value value(const Type& type) { return below(8) == 0 ? Value() : present_value(type); }

  std::string text(std::string_view alphabet, size_t least, size_t most) {
    std::string text;
    for (size_t left = least + below(most - least + 1); left > 0; --left) {
      text += alphabet[below(alphabet.size())];
    }
    return text;
  }

 private:
  int64_t number(int bits) { return static_cast<int64_t>(random_()) >> (63 - below(bits)); }

  /// Text cannot tell an empty list from a list of one empty or NULL element, so lists begin with a value.
  Value present_value(const Type& type) {
    Value::Values parts;
    switch (type.kind()) {
      case TypeKind::structure:
        return Value(Value::Values{value(type.fields()[0].type), value(type.fields()[1].type)});
      case TypeKind::array:
        for (size_t left = 1 + below(3); left > 0; --left) {
          parts.push_back(parts.empty() ? present_value(type.element()) : value(type.element()));
        }
        return Value(parts);
      case TypeKind::map:
        for (auto key = static_cast<int64_t>(below(3)); key >= 0; --key) {
          parts.emplace_back(Value::Values{Value(key), value(type.value())});
        }
        return Value(parts);
      default:
        return primitive_value(type);
    }
  }

  Value primitive_value(const Type& type) {
    switch (type.kind()) {
      case TypeKind::boolean:
        return Value(below(2) == 0);
      case TypeKind::tinyint:
        return Value(number(8));
      case TypeKind::integer:
        return Value(number(32));
      case TypeKind::bigint:
        return Value(number(64));
      case TypeKind::float64:
        return Value(below(2) == 0 ? std::bit_cast<double>(random_())
                                   : static_cast<double>(number(40)) / 1000);
      case TypeKind::decimal:
        return Value(Int128{number(64)} * (below(2) == 0 ? 1 : number(64)) % power_of_ten(type.precision()));
      case TypeKind::date:
        return Value(number(20));
      case TypeKind::timestamp:
        return Value(Int128{number(35)} * nanos_per_second + (below(2) == 0 ? 0 : number(31)));
      default:
        return Value(text("abNnr\" |,\t\n\r\\\1\2\3\4", 1, 30));
    }
  }

  std::mt19937_64 random_;
};

/// The writer pauses after each batch, as when a task has many files open.
inline std::string write_rows(const SerDe& serde, const RowFormat& format, const Rows& rows,
                              const StatementContext& context) {
  Batch batch{.rows = rows.size()};
  for (const Field& column : format.columns) {
    VectorBuilder builder(column.type);
    for (const Value::Values& row : rows) {
      builder.add_value(row[batch.columns.size()]);
    }
    batch.columns.push_back(builder.finish());
  }
  std::string bytes;
  const auto writer = serde.make_writer(make_memory_sink(bytes), context);
  for (size_t done = 0; done < batch.rows; done += context.batch_rows) {
    writer->write(batch.slice(done, std::min(context.batch_rows, batch.rows - done)));
    writer->pause();
  }
  writer->finish();
  return bytes;
}

inline Rows read_rows(const SerDe& serde, size_t columns, const FileStatus& file,
                      const StatementContext& context, uint64_t begin = 0, uint64_t end = UINT64_MAX) {
  ReadRequest request;
  while (request.columns.size() < columns) {
    request.columns.push_back(request.columns.size());
  }
  const auto reader = serde.make_reader(request, context);
  reader->open({file, begin, std::min(end, file.size)});
  Rows rows;
  while (const std::optional<size_t> count = reader->next()) {
    const size_t first = rows.size();
    rows.resize(first + *count);
    for (size_t column = 0; column < columns; ++column) {
      const Vector values = reader->decode(column, Selection::range(0, *count));
      for (size_t row = 0; row < *count; ++row) {
        rows[first + row].push_back(values.value_at(row));
      }
    }
  }
  return rows;
}

}  // namespace hq
