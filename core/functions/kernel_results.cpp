#include "core/functions/kernel_results.hpp"

#include <algorithm>

#include "core/decimal.hpp"
#include "core/text_conversion.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

template <class Stored, class Narrow>
void pass_through(Vector& vector) {
  Stored* values = vector.mutable_values<Stored>();
  const size_t rows = vector.size();
  for (size_t row = 0; row < rows; ++row) {
    values[row] = static_cast<Narrow>(values[row]);
  }
}

Vector fit_decimals(Vector wide) {
  auto* values = wide.mutable_values<Int128>();
  const size_t rows = wide.size();
  const int precision = wide.type().precision();
  bool all_narrow = true;
  for (size_t row = 0; row < rows; ++row) {
    if (wide.is_null(row) || !fits_precision(values[row], precision)) {
      wide.set_null(row);
      values[row] = 0;
    }
    all_narrow &= fits_int64(values[row]);
  }
  if (!all_narrow) {
    return wide;
  }
  Vector narrow = Vector::allocate(wide.type(), Storage::int64, rows);
  std::copy_n(values, rows, narrow.mutable_values<int64_t>());
  inherit_nulls(narrow, wide);
  return narrow;
}

void fit_texts(Vector& vector) {
  for (StringRef& text : std::span(vector.mutable_values<StringRef>(), vector.size())) {
    text = StringRef(fit_text(text.view(), vector.type()));
  }
}

template <class Out, class In = Out>
void scatter(Vector& result, const ResultPiece& piece) {
  const Vector source = flat_or_constant(piece.values);
  const size_t mask = source.is_constant() ? 0 : SIZE_MAX;
  const In* in = source.values<In>();
  Out* out = result.mutable_values<Out>();
  const uint32_t* rows = piece.rows.data();
  const size_t count = piece.rows.size();
  for (size_t i = 0; i < count; ++i) {
    out[rows[i]] = in[i & mask];
  }
  if (const uint8_t* nulls = source.nulls()) {
    uint8_t* out_nulls = result.mutable_nulls();
    for (size_t i = 0; i < count; ++i) {
      out_nulls[rows[i]] = nulls[i & mask];
    }
  }
}

void scatter_primitives(Vector& result, const ResultPiece& piece) {
  switch (result.storage()) {
    case Storage::byte:
      return scatter<uint8_t>(result, piece);
    case Storage::int64:
      return scatter<int64_t>(result, piece);
    case Storage::float64:
      return scatter<double>(result, piece);
    case Storage::int128:
      return piece.values.storage() == Storage::int64 ? scatter<Int128, int64_t>(result, piece)
                                                      : scatter<Int128>(result, piece);
    default:
      result.keep_text_of(piece.values);
      return scatter<StringRef>(result, piece);
  }
}

Vector assemble_nested(const Type& type, size_t rows, std::span<const ResultPiece> pieces) {
  VectorBuilder builder(type, rows);
  Selection places(rows);
  uint32_t place = 0;
  for (const ResultPiece& piece : pieces) {
    builder.append(piece.values);
    for (const uint32_t row : piece.rows) {
      places.data()[row] = place++;
    }
  }
  return builder.finish().select(places);
}

}  // namespace

Vector null_vector(const Type& type, size_t rows) {
  return Vector::constant(type, Value(), rows);
}

Vector flat_or_constant(const Vector& vector) {
  return vector.form() == Form::dictionary ? vector.flatten() : vector;
}

void inherit_nulls(Vector& result, const Vector& argument) {
  const uint8_t* nulls = argument.nulls();
  const size_t rows = result.size();
  if (nulls == nullptr || rows == 0 || (argument.is_constant() && nulls[0] == 0)) {
    return;
  }
  uint8_t* out = result.mutable_nulls();
  if (argument.is_flat()) {
    for (size_t row = 0; row < rows; ++row) {
      out[row] |= nulls[row];
    }
  } else {
    for (size_t row = 0; row < rows; ++row) {
      out[row] |= nulls[argument.slot(row)];
    }
  }
}

Vector fit_to_type(Vector computed) {
  switch (computed.type().kind()) {
    case TypeKind::tinyint:
      pass_through<int64_t, int8_t>(computed);
      break;
    case TypeKind::smallint:
      pass_through<int64_t, int16_t>(computed);
      break;
    case TypeKind::integer:
      pass_through<int64_t, int32_t>(computed);
      break;
    case TypeKind::float32:
      pass_through<double, float>(computed);
      break;
    case TypeKind::decimal:
      return fit_decimals(std::move(computed));
    case TypeKind::character:
    case TypeKind::varchar:
      fit_texts(computed);
      break;
    default:
      break;
  }
  return computed;
}

Vector assemble(const Type& type, size_t rows, std::span<const ResultPiece> pieces) {
  if (!type.is_primitive()) {
    return assemble_nested(type, rows, pieces);
  }
  const bool narrow = type.is(TypeKind::decimal) && std::ranges::all_of(pieces, [](const ResultPiece& piece) {
                        return piece.values.storage() == Storage::int64;
                      });
  Vector result = Vector::allocate(type, narrow ? Storage::int64 : type.storage(), rows);
  for (const ResultPiece& piece : pieces) {
    scatter_primitives(result, piece);
  }
  return result;
}

Vector interleave(const Type& type, size_t rows, std::span<const Vector> columns) {
  std::vector<ResultPiece> pieces;
  for (const Vector& column : columns) {
    Selection places(rows);
    for (size_t row = 0; row < rows; ++row) {
      places.data()[row] = static_cast<uint32_t>(row * columns.size() + pieces.size());
    }
    pieces.push_back({std::move(places), column});
  }
  return assemble(type, rows * columns.size(), pieces);
}

}  // namespace hq
