#include "serde/columnar/flat_parquet/footer.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "serde/columnar/flat_parquet/thrift_struct.hpp"
#include "serde/columnar/parquet_values.hpp"

// The numbers in the cases are the field ids of parquet.thrift.
namespace hq {
namespace {

/// What a schema element's converted or logical type says.
struct Annotation {
  enum class Kind : uint8_t { none, text, decimal, date, timestamp, integer, other };
  Kind kind = Kind::none;
  int64_t precision = 0;
  int64_t scale = 0;
  int64_t bits = 0;
  bool is_signed = true;
  bool is_instant = true;
  int64_t nanos_per_unit = 0;
};

struct SchemaElement {
  std::string_view name;
  int64_t physical = -1;
  int64_t fixed_size = 0;
  int64_t repetition = 0;
  int64_t children = 0;
  Annotation annotation;
};

void read_converted_type(int64_t converted, Annotation& annotation) {
  using enum Annotation::Kind;
  constexpr int64_t first_unsigned = 11;
  constexpr int64_t first_signed = 15;
  if (converted >= first_unsigned && converted < first_signed + 4) {
    annotation.kind = integer;
    annotation.bits = 8 << (converted - first_unsigned) % 4;
    annotation.is_signed = converted >= first_signed;
  } else if (converted == 9 || converted == 10) {
    annotation.kind = timestamp;
    annotation.nanos_per_unit = converted == 9 ? nanos_per_milli : 1000;
  } else {
    annotation.kind = converted == 0 || converted == 4 ? text
                      : converted == 5                 ? decimal
                      : converted == 6                 ? date
                                                       : other;
  }
}

void read_logical_type(ThriftCursor& in, Annotation& annotation) {
  using enum Annotation::Kind;
  in.structure([&](int64_t kind) {
    annotation.kind = kind == 1 || kind == 4 ? text
                      : kind == 5            ? decimal
                      : kind == 6            ? date
                      : kind == 8            ? timestamp
                      : kind == 10           ? integer
                                             : other;
    in.structure([&](int64_t id) {
      if (annotation.kind == decimal && id <= 2) {
        (id == 1 ? annotation.scale : annotation.precision) = in.integer();
      } else if (annotation.kind == integer && id == 1) {
        annotation.bits = in.integer();
      } else if (annotation.kind == integer && id == 2) {
        annotation.is_signed = in.boolean();
      } else if (annotation.kind == timestamp && id == 1) {
        annotation.is_instant = in.boolean();
      } else if (annotation.kind == timestamp && id == 2) {
        in.structure([&](int64_t unit) {
          annotation.nanos_per_unit = unit == 1 ? nanos_per_milli : unit == 2 ? 1000 : 1;
        });
      }
    });
  });
}

SchemaElement read_schema_element(ThriftCursor& in) {
  SchemaElement element;
  in.structure([&](int64_t id) {
    switch (id) {
      case 1:
        element.physical = in.integer();
        return;
      case 2:
        element.fixed_size = in.integer();
        return;
      case 3:
        element.repetition = in.integer();
        return;
      case 4:
        element.name = in.binary();
        return;
      case 5:
        element.children = in.integer();
        return;
      case 6:
        return read_converted_type(in.integer(), element.annotation);
      case 7:
        element.annotation.scale = in.integer();
        return;
      case 8:
        element.annotation.precision = in.integer();
        return;
      case 10:
        return read_logical_type(in, element.annotation);
      default:
        return;
    }
  });
  return element;
}

std::optional<Type> flat_type(PhysicalType physical, const Annotation& annotation, bool int96_is_instant) {
  using enum PhysicalType;
  const auto only_if = [](bool fits, Type type) {
    return fits ? std::optional(std::move(type)) : std::nullopt;
  };
  const bool holds_integers = physical == int32 || physical == int64;
  const TypeKind int96_type = int96_is_instant ? TypeKind::timestamp_local : TypeKind::timestamp;
  const TypeKind plain[] = {TypeKind::boolean, TypeKind::integer, TypeKind::bigint, int96_type,
                            TypeKind::float32, TypeKind::float64, TypeKind::binary, TypeKind::binary};
  switch (annotation.kind) {
    case Annotation::Kind::none:
      return plain[static_cast<size_t>(physical)];
    case Annotation::Kind::text:
      return only_if(physical == bytes, TypeKind::string);
    case Annotation::Kind::date:
      return only_if(physical == int32, TypeKind::date);
    case Annotation::Kind::timestamp:
      return only_if(physical == int64,
                     annotation.is_instant ? TypeKind::timestamp_local : TypeKind::timestamp);
    case Annotation::Kind::integer:
      return only_if(holds_integers && annotation.is_signed && (annotation.bits == 64) == (physical == int64),
                     parquet_integer_type(static_cast<int>(annotation.bits), true));
    case Annotation::Kind::decimal:
      if (annotation.precision > Type::max_precision || !(holds_integers || physical >= bytes)) {
        return {};
      }
      return Type::decimal(static_cast<int>(annotation.precision), static_cast<int>(annotation.scale));
    default:
      return {};
  }
}

std::optional<FlatColumn> flat_column(const SchemaElement& element, bool int96_is_instant) {
  constexpr int64_t repeated = 2;
  const auto physical = static_cast<PhysicalType>(element.physical);
  if (element.children != 0 || element.repetition >= repeated || element.physical < 0 ||
      element.physical > static_cast<int64_t>(PhysicalType::fixed_bytes) ||
      (physical == PhysicalType::fixed_bytes &&
       (element.fixed_size <= 0 || element.fixed_size > INT32_MAX))) {
    return {};
  }
  const std::optional<Type> type = flat_type(physical, element.annotation, int96_is_instant);
  if (!type) {
    return {};
  }
  return FlatColumn{{std::string(element.name), *type},
                    physical,
                    static_cast<size_t>(element.fixed_size),
                    element.repetition == 1,
                    element.annotation.nanos_per_unit};
}

/// The older pair of bounds was ordered as signed bytes, which is right for integers only.
void read_statistics(ThriftCursor& in, bool holds_integers, ColumnChunk& chunk) {
  in.structure([&](int64_t id) {
    if (id == 5 || (id == 1 && holds_integers)) {
      chunk.maximum = in.binary();
    } else if (id == 6 || (id == 2 && holds_integers)) {
      chunk.minimum = in.binary();
    } else if (id == 3) {
      chunk.nulls = in.integer();
    }
  });
}

template <class Enum>
bool is_one_of(int64_t number, std::initializer_list<Enum> known) {
  return std::ranges::any_of(known, [number](Enum one) { return static_cast<int64_t>(one) == number; });
}

/// libparquet would recurse as deep as a file says. The elements are a tree, listed depth first.
void check_schema_depth(std::span<const SchemaElement> schema) {
  // A list or a map takes two levels.
  constexpr size_t max_depth = 2 * max_nesting + 1;
  std::vector<int64_t> children_left;
  for (const SchemaElement& element : schema) {
    while (!children_left.empty() && children_left.back() <= 0) {
      children_left.pop_back();
    }
    if (children_left.size() > max_depth) {
      throw execution_error("its schema is nested too deeply");
    }
    if (!children_left.empty()) {
      --children_left.back();
    }
    children_left.push_back(element.children);
  }
}

class FooterReader {
 public:
  explicit FooterReader(std::string_view bytes) : in_(bytes) {}

  std::optional<FlatFooter> read() {
    std::vector<SchemaElement> schema;
    std::string_view created_by;
    in_.structure([&](int64_t id) {
      if (id == 2) {
        in_.list([&] { schema.push_back(read_schema_element(in_)); });
      } else if (id == 3) {
        footer_.rows = in_.integer();
      } else if (id == 4) {
        in_.list([&] { read_group(footer_.groups.emplace_back()); });
      } else if (id == 5) {
        in_.list([&] { read_key_value(); });
      } else if (id == 6) {
        created_by = in_.binary();
      } else if (id == 8) {
        suits_ = false;  // encrypted
      }
    });
    check_schema_depth(schema);
    for (size_t i = 1; i < schema.size() && suits_; ++i) {
      std::optional<FlatColumn> column = flat_column(schema[i], writes_int96_as_instant(created_by));
      suits_ = column.has_value();
      footer_.columns.push_back(column.value_or(FlatColumn()));
    }
    const auto is_whole = [&](const FlatRowGroup& group) {
      return group.chunks.size() == footer_.columns.size();
    };
    suits_ = suits_ && !footer_.columns.empty() && std::ranges::all_of(footer_.groups, is_whole);
    return suits_ ? std::optional(std::move(footer_)) : std::nullopt;
  }

 private:
  void read_key_value() {
    std::string_view key;
    in_.structure([&](int64_t id) {
      if (id == 1) {
        key = in_.binary();
      } else if (id == 2 && key == "writer.time.zone") {
        footer_.writer_zone = in_.binary();
      }
    });
  }

  void read_group(FlatRowGroup& group) {
    in_.structure([&](int64_t id) {
      if (id == 1) {
        in_.list([&] { read_chunk(group.chunks.emplace_back()); });
      } else if (id == 3) {
        group.rows = in_.integer();
      }
    });
  }

  void read_chunk(ColumnChunk& chunk) {
    in_.structure([&](int64_t id) {
      if (id == 1) {
        suits_ &= in_.binary().empty();  // in another file
      } else if (id == 3) {
        read_chunk_metadata(chunk);
      }
    });
  }

  void read_chunk_metadata(ColumnChunk& chunk) {
    using enum PageCodec;
    using enum PageEncoding;
    bool holds_integers = false;
    in_.structure([&](int64_t id) {
      if (id == 1) {
        holds_integers = is_one_of(in_.integer(), {PhysicalType::int32, PhysicalType::int64});
      } else if (id == 2) {
        in_.list([&] {
          suits_ &= is_one_of(in_.integer(), {plain, plain_dictionary, rle, bit_packed, rle_dictionary});
        });
      } else if (id == 4) {
        const int64_t codec = in_.integer();
        suits_ &= is_one_of(codec, {none, snappy, gzip, zstd, lz4_raw});
        chunk.codec = static_cast<PageCodec>(codec);
      } else if (id == 5) {
        chunk.values = in_.integer();
      } else if (id == 7) {
        chunk.stored_bytes = in_.integer();
      } else if (id == 9 || id == 11) {
        // The first data page, or the dictionary before it. Some writers give 0 for a missing one.
        const int64_t offset = in_.integer();
        chunk.first_byte =
            offset > 0 && (chunk.first_byte == 0 || offset < chunk.first_byte) ? offset : chunk.first_byte;
      } else if (id == 12) {
        read_statistics(in_, holds_integers, chunk);
      } else if (id == 14) {
        chunk.bloom_filter_offset = in_.integer();
      }
    });
  }

  ThriftCursor in_;
  FlatFooter footer_;
  bool suits_ = true;
};

}  // namespace

std::optional<FlatFooter> read_flat_footer(std::string_view bytes) {
  return FooterReader(bytes).read();
}

}  // namespace hq
