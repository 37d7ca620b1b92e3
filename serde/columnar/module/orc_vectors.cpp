#include "serde/columnar/module/orc_vectors.hpp"

#include <algorithm>
#include <vector>

#include "core/calendar.hpp"
#include "core/error.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

template <class Kind>
const Kind& as(const orc::ColumnVectorBatch& batch) {
  return dynamic_cast<const Kind&>(batch);
}

template <class Kind>
Kind& as(orc::ColumnVectorBatch& batch) {
  return dynamic_cast<Kind&>(batch);
}

bool is_null_in(const orc::ColumnVectorBatch& batch, size_t row) {
  return batch.hasNulls && batch.notNull[row] == 0;
}

template <class T, class ValueAt>
Vector filled(const Type& type, Storage storage, size_t rows, ValueAt value_at) {
  Vector result = Vector::allocate(type, storage, rows);
  T* out = result.mutable_values<T>();
  for (size_t row = 0; row < rows; ++row) {
    out[row] = value_at(row);
  }
  return result;
}

Vector strings_from_orc(const orc::StringVectorBatch& batch, const Type& type, size_t rows) {
  const auto heap = std::make_shared<StringHeap>();
  const bool padded = type.is(TypeKind::character);
  Vector result = filled<StringRef>(type, Storage::string, rows, [&](size_t row) {
    if (is_null_in(batch, row)) {
      return StringRef();
    }
    const std::string_view text(batch.data[row], static_cast<size_t>(batch.length[row]));
    return heap->add(padded ? text.substr(0, text.find_last_not_of(' ') + 1) : text);
  });
  result.keep_alive(heap);
  return result;
}

Vector decimals_from_orc(const orc::ColumnVectorBatch& batch, const Type& type, size_t rows) {
  if (const auto* narrow = dynamic_cast<const orc::Decimal64VectorBatch*>(&batch)) {
    return filled<int64_t>(type, Storage::int64, rows, [&](size_t row) { return narrow->values[row]; });
  }
  const auto& wide = as<orc::Decimal128VectorBatch>(batch);
  VectorBuilder builder(type, rows);
  for (size_t row = 0; row < rows; ++row) {
    const orc::Int128 value = is_null_in(batch, row) ? orc::Int128() : wide.values[row];
    builder.add_int128(Int128{value.getHighBits()} << 64 | value.getLowBits());
  }
  return builder.finish();
}

Vector lists_from_orc(const Type& type, size_t rows, const orc::DataBuffer<int64_t>& offsets,
                      Vector elements) {
  Vector result = Vector::list(type, rows, std::move(elements));
  for (size_t row = 0; row < rows; ++row) {
    if (offsets[row] < 0 || offsets[row + 1] < offsets[row] || offsets[row + 1] >= UINT32_MAX) {
      throw execution_error("the length of a list is out of range");
    }
    result.mutable_values<ListEntry>()[row] = {static_cast<uint32_t>(offsets[row]),
                                               static_cast<uint32_t>(offsets[row + 1] - offsets[row])};
  }
  return result;
}

size_t element_count(const orc::DataBuffer<int64_t>& offsets, size_t rows) {
  return rows == 0 ? 0 : static_cast<size_t>(offsets[rows]);
}

Vector unions_from_orc(const orc::UnionVectorBatch& batch, const Type& type, size_t rows) {
  const auto tag_at = [&](size_t row) { return is_null_in(batch, row) ? -1 : int64_t{batch.tags[row]}; };
  std::vector<Vector> fields{filled<int64_t>(type.fields()[0].type, Storage::int64, rows, tag_at)};
  const std::span<const int64_t> tags(fields[0].values<int64_t>(), rows);
  for (size_t tag = 0; tag < batch.children.size(); ++tag) {
    const Type& alternative = type.fields()[tag + 1].type;
    const auto count = static_cast<size_t>(std::ranges::count(tags, static_cast<int64_t>(tag)));
    const Vector values = vector_from_orc(*batch.children[tag], alternative, count);
    VectorBuilder builder(alternative, rows);
    for (size_t row = 0, next = 0; row < rows; ++row) {
      tags[row] == static_cast<int64_t>(tag) ? builder.append_row(values, next++) : builder.add_null();
    }
    fields.push_back(builder.finish());
  }
  return Vector::record(type, rows, std::move(fields));
}

Vector nested_from_orc(const orc::ColumnVectorBatch& batch, const Type& type, size_t rows) {
  if (type.is(TypeKind::array)) {
    const auto& lists = as<orc::ListVectorBatch>(batch);
    return lists_from_orc(
        type, rows, lists.offsets,
        vector_from_orc(*lists.elements, type.element(), element_count(lists.offsets, rows)));
  }
  if (type.is(TypeKind::map)) {
    const auto& maps = as<orc::MapVectorBatch>(batch);
    const size_t count = element_count(maps.offsets, rows);
    return lists_from_orc(type, rows, maps.offsets,
                          Vector::record(type.element(), count,
                                         {vector_from_orc(*maps.keys, type.key(), count),
                                          vector_from_orc(*maps.elements, type.value(), count)}));
  }
  if (type.is(TypeKind::union_type)) {
    return unions_from_orc(as<orc::UnionVectorBatch>(batch), type, rows);
  }
  std::vector<Vector> fields;
  for (const orc::ColumnVectorBatch* field : as<orc::StructVectorBatch>(batch).fields) {
    fields.push_back(vector_from_orc(*field, type.fields()[fields.size()].type, rows));
  }
  return Vector::record(type, rows, std::move(fields));
}

Vector values_from_orc(const orc::ColumnVectorBatch& batch, const Type& type, size_t rows) {
  if (type.is(TypeKind::decimal)) {
    return decimals_from_orc(batch, type, rows);
  }
  const Storage storage = type.storage();
  switch (storage) {
    case Storage::byte:
      return filled<uint8_t>(type, storage, rows, [&data = as<orc::LongVectorBatch>(batch).data](size_t row) {
        return data[row] != 0;
      });
    case Storage::int64:
      return filled<int64_t>(
          type, storage, rows,
          [data = as<orc::LongVectorBatch>(batch).data.data()](size_t row) { return data[row]; });
    case Storage::float64:
      return filled<double>(
          type, storage, rows,
          [data = as<orc::DoubleVectorBatch>(batch).data.data()](size_t row) { return data[row]; });
    case Storage::int128:
      return filled<Int128>(type, storage, rows, [&times = as<orc::TimestampVectorBatch>(batch)](size_t row) {
        return Int128{times.data[row]} * nanos_per_second + times.nanoseconds[row];
      });
    case Storage::string:
      return strings_from_orc(as<orc::StringVectorBatch>(batch), type, rows);
    default:
      return nested_from_orc(batch, type, rows);
  }
}

/// Fills the offsets, and returns the rows of the elements.
std::vector<uint32_t> lists_to_orc(const Vector& lists, std::span<const uint32_t> rows,
                                   orc::DataBuffer<int64_t>& offsets) {
  std::vector<uint32_t> elements;
  offsets[0] = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    const ListEntry entry = lists.is_null(rows[i]) ? ListEntry{} : lists.at<ListEntry>(rows[i]);
    for (uint32_t element = 0; element < entry.length; ++element) {
      elements.push_back(entry.offset + element);
    }
    offsets[i + 1] = static_cast<int64_t>(elements.size());
  }
  return elements;
}

void unions_to_orc(const Vector& unions, std::span<const uint32_t> rows, orc::UnionVectorBatch& batch) {
  std::vector<std::vector<uint32_t>> chosen(batch.children.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    const bool is_null = unions.is_null(rows[i]);
    const size_t tag = is_null ? 0 : static_cast<size_t>(unions.children()[0].at<int64_t>(rows[i]));
    batch.tags[i] = static_cast<unsigned char>(tag);
    batch.offsets[i] = chosen.at(tag).size();
    if (!is_null) {
      chosen[tag].push_back(rows[i]);
    }
  }
  for (size_t tag = 0; tag < chosen.size(); ++tag) {
    vector_to_orc(unions.children()[tag + 1], chosen[tag], *batch.children[tag]);
  }
}

void nested_to_orc(const Vector& vector, std::span<const uint32_t> rows, orc::ColumnVectorBatch& batch) {
  const std::span<const Vector> children = vector.children();
  if (vector.type().is(TypeKind::array)) {
    auto& lists = as<orc::ListVectorBatch>(batch);
    vector_to_orc(children[0], lists_to_orc(vector, rows, lists.offsets), *lists.elements);
  } else if (vector.type().is(TypeKind::map)) {
    auto& maps = as<orc::MapVectorBatch>(batch);
    const std::vector<uint32_t> entries = lists_to_orc(vector, rows, maps.offsets);
    vector_to_orc(children[0].children()[0], entries, *maps.keys);
    vector_to_orc(children[0].children()[1], entries, *maps.elements);
  } else if (vector.type().is(TypeKind::union_type)) {
    unions_to_orc(vector, rows, as<orc::UnionVectorBatch>(batch));
  } else {
    // liborc takes a field's value, if it has one, even where the struct is NULL.
    for (size_t field = 0; field < children.size(); ++field) {
      vector_to_orc(vector.field(field), rows, *as<orc::StructVectorBatch>(batch).fields[field]);
    }
  }
}

template <class T, class ValueAt>
void fill(orc::DataBuffer<T>& out, std::span<const uint32_t> rows, ValueAt value_at) {
  std::ranges::transform(rows, out.data(), value_at);
}

void decimals_to_orc(const Vector& vector, std::span<const uint32_t> rows, orc::ColumnVectorBatch& batch) {
  if (auto* narrow = dynamic_cast<orc::Decimal64VectorBatch*>(&batch)) {
    return fill(narrow->values, rows,
                [&](uint32_t row) { return static_cast<int64_t>(vector.decimal_at(row)); });
  }
  fill(as<orc::Decimal128VectorBatch>(batch).values, rows, [&](uint32_t row) {
    const Int128 value = vector.decimal_at(row);
    return orc::Int128(static_cast<int64_t>(value >> 64), static_cast<uint64_t>(value));
  });
}

}  // namespace

Vector vector_from_orc(const orc::ColumnVectorBatch& batch, const Type& type, size_t rows) {
  if (rows == 0) {
    return VectorBuilder(type).finish();
  }
  if (rows > batch.numElements) {
    throw execution_error("a column has fewer values than its parent");
  }
  Vector result = values_from_orc(batch, type, rows);
  if (batch.hasNulls) {
    std::transform(batch.notNull.data(), batch.notNull.data() + rows, result.mutable_nulls(),
                   std::logical_not());
  }
  return result;
}

void vector_to_orc(const Vector& vector, std::span<const uint32_t> rows, orc::ColumnVectorBatch& batch) {
  batch.resize(rows.size());
  batch.numElements = rows.size();
  batch.hasNulls = vector.nulls() != nullptr;
  fill(batch.notNull, rows, [&](uint32_t row) { return !vector.is_null(row); });
  if (vector.type().is(TypeKind::decimal)) {
    return decimals_to_orc(vector, rows, batch);
  }
  switch (vector.storage()) {
    case Storage::byte:
      return fill(as<orc::LongVectorBatch>(batch).data, rows,
                  [&](uint32_t row) { return vector.at<uint8_t>(row); });
    case Storage::int64:
      return fill(as<orc::LongVectorBatch>(batch).data, rows,
                  [&](uint32_t row) { return vector.at<int64_t>(row); });
    case Storage::float64:
      return fill(as<orc::DoubleVectorBatch>(batch).data, rows,
                  [&](uint32_t row) { return vector.at<double>(row); });
    case Storage::int128:
      fill(as<orc::TimestampVectorBatch>(batch).data, rows, [&](uint32_t row) {
        return static_cast<int64_t>(floor_divide(vector.at<Int128>(row), nanos_per_second));
      });
      return fill(as<orc::TimestampVectorBatch>(batch).nanoseconds, rows,
                  [&](uint32_t row) { return floor_modulo(vector.at<Int128>(row), nanos_per_second); });
    case Storage::string:
      fill(as<orc::StringVectorBatch>(batch).data, rows,
           [&](uint32_t row) { return const_cast<char*>(vector.at<StringRef>(row).data()); });
      return fill(as<orc::StringVectorBatch>(batch).length, rows,
                  [&](uint32_t row) { return static_cast<int64_t>(vector.at<StringRef>(row).size()); });
    default:
      return nested_to_orc(vector, rows, batch);
  }
}

}  // namespace hq
