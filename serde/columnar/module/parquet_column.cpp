#include "serde/columnar/module/parquet_column.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/vector_builder.hpp"
#include "serde/columnar/parquet_values.hpp"

namespace hq {
namespace {

/// How many levels of a repeated column are read at a time, in search of a row's end.
constexpr size_t level_chunk = 1024;

int64_t nanos_per_unit(const parquet::LogicalType& logical) {
  using Unit = parquet::LogicalType::TimeUnit;
  const auto unit = static_cast<const parquet::TimestampLogicalType&>(logical).time_unit();
  return unit == Unit::MILLIS ? nanos_per_milli : unit == Unit::MICROS ? 1000 : 1;
}

/// Adds physical values to a builder of the column's Hive type.
class ValueAdder {
 public:
  ValueAdder(const parquet::ColumnDescriptor& column, VectorBuilder& out)
      : logical_(*column.logical_type()), length_(static_cast<size_t>(column.type_length())), out_(out) {}

  void add(std::span<const bool> values) {
    for (const bool value : values) {
      out_.add_bool(value);
    }
  }

  template <std::floating_point T>
  void add(std::span<const T> values) {
    for (const T value : values) {
      out_.add_double(value);
    }
  }

  template <std::signed_integral T>
  void add(std::span<const T> values) {
    const bool is_unsigned =
        logical_.is_int() && !static_cast<const parquet::IntLogicalType&>(logical_).is_signed();
    const int64_t factor = logical_.is_timestamp() ? nanos_per_unit(logical_) : 1;
    if (!is_unsigned && !logical_.is_timestamp()) {
      // A builder holds decimals in 64 bits until one does not fit.
      for (const T value : values) {
        out_.add_int64(value);
      }
      return;
    }
    for (const T value : values) {
      const Int128 wide = is_unsigned ? Int128{static_cast<std::make_unsigned_t<T>>(value)} : Int128{value};
      out_.add_int128(wide * factor);
    }
  }

  void add(std::span<const parquet::Int96> values) {
    for (const parquet::Int96& value : values) {
      out_.add_int128(nanos_from_int96(&value));
    }
  }

  void add(std::span<const parquet::ByteArray> values) {
    for (const parquet::ByteArray& value : values) {
      add_bytes(value.ptr, value.len);
    }
  }

  void add(std::span<const parquet::FixedLenByteArray> values) {
    for (const parquet::FixedLenByteArray& value : values) {
      add_bytes(value.ptr, length_);
    }
  }

 private:
  void add_bytes(const uint8_t* bytes, size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    if (!out_.type().is(TypeKind::decimal)) {
      return out_.add_string(text);
    }
    const std::optional<Int128> value = decimal_from_bytes(text);
    if (!value) {
      throw execution_error("a decimal has more than 38 digits");
    }
    out_.add_int128(*value);
  }

  const parquet::LogicalType& logical_;
  size_t length_;
  VectorBuilder& out_;
};

template <class Physical>
class TypedColumn : public ParquetColumn {
 public:
  TypedColumn(std::shared_ptr<parquet::ColumnReader> reader, Type type)
      : owner_(std::move(reader)),
        reader_(static_cast<parquet::TypedColumnReader<Physical>&>(*owner_)),
        column_(*owner_->descr()),
        values_(std::move(type)) {}

  ColumnRun read(size_t rows) override {
    if (column_.max_repetition_level() > 0) {
      return read_repeated(rows);
    }
    values_ = VectorBuilder(values_.type(), rows);
    for (size_t left = rows; left > 0;) {
      left -= or_cut_off(read_levels(left));
    }
    return {std::exchange(definitions_, {}), {}, values_.finish()};
  }

  void skip(size_t rows) override {
    if (column_.max_repetition_level() > 0) {
      read_repeated(rows);
    } else {
      or_cut_off(reader_.Skip(static_cast<int64_t>(rows)) == static_cast<int64_t>(rows) ? rows : 0);
    }
  }

 private:
  using Stored = typename Physical::c_type;

  size_t or_cut_off(size_t count) const {
    if (count == 0) {
      throw execution_error("its column `" + column_.name() + "` has fewer values than the file has rows");
    }
    return count;
  }

  /// Reads within one page, and copies what points into it.
  size_t read_levels(size_t most) {
    if (most > capacity_) {
      stored_ = std::make_unique_for_overwrite<Stored[]>(most);
      capacity_ = most;
    }
    const size_t before = definitions_.size();
    const bool has_definitions = column_.max_definition_level() > 0;
    const bool has_repetitions = column_.max_repetition_level() > 0;
    definitions_.resize(has_definitions ? before + most : 0);
    repetitions_.resize(has_repetitions ? before + most : 0);
    int64_t values = 0;
    const auto levels = static_cast<size_t>(reader_.ReadBatch(
        static_cast<int64_t>(most), has_definitions ? definitions_.data() + before : nullptr,
        has_repetitions ? repetitions_.data() + before : nullptr, stored_.get(), &values));
    definitions_.resize(has_definitions ? before + levels : 0);
    repetitions_.resize(has_repetitions ? before + levels : 0);
    ValueAdder(column_, values_).add(std::span<const Stored>(stored_.get(), static_cast<size_t>(values)));
    return levels;
  }

  /// A row ends where the next starts, so this reads past the last one and keeps the surplus.
  ColumnRun read_repeated(size_t rows) {
    size_t end = 0;
    size_t started = 0;
    for (; end < repetitions_.size() || read_levels(level_chunk) > 0; ++end) {
      if (repetitions_[end] == 0 && started++ == rows) {
        break;
      }
    }
    or_cut_off(started >= rows ? rows : 0);
    const auto cut = [end](std::vector<int16_t>& levels) {
      std::vector<int16_t> front =
          std::exchange(levels, {levels.begin() + static_cast<ptrdiff_t>(end), levels.end()});
      front.resize(end);
      return front;
    };
    ColumnRun run{cut(definitions_), cut(repetitions_), values_.finish()};
    const auto used = std::min<size_t>(std::ranges::count(run.definitions, column_.max_definition_level()),
                                       run.values.size());
    values_.append(run.values.slice(used, run.values.size() - used));
    run.values = run.values.slice(0, used);
    return run;
  }

  std::shared_ptr<parquet::ColumnReader> owner_;
  parquet::TypedColumnReader<Physical>& reader_;
  const parquet::ColumnDescriptor& column_;
  std::unique_ptr<Stored[]> stored_;
  size_t capacity_ = 0;
  std::vector<int16_t> definitions_;
  std::vector<int16_t> repetitions_;
  VectorBuilder values_;
};

}  // namespace

std::unique_ptr<ParquetColumn> make_parquet_column(std::shared_ptr<parquet::ColumnReader> reader, Type type) {
  const auto make = [&]<class Physical>(Physical) -> std::unique_ptr<ParquetColumn> {
    return std::make_unique<TypedColumn<Physical>>(reader, std::move(type));
  };
  switch (reader->type()) {
    case parquet::Type::BOOLEAN:
      return make(parquet::BooleanType());
    case parquet::Type::INT32:
      return make(parquet::Int32Type());
    case parquet::Type::INT64:
      return make(parquet::Int64Type());
    case parquet::Type::INT96:
      return make(parquet::Int96Type());
    case parquet::Type::FLOAT:
      return make(parquet::FloatType());
    case parquet::Type::DOUBLE:
      return make(parquet::DoubleType());
    case parquet::Type::BYTE_ARRAY:
      return make(parquet::ByteArrayType());
    default:
      return make(parquet::FLBAType());
  }
}

}  // namespace hq
