#include "serde/avro/decoder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "core/functions/java/string_hash.hpp"
#include "core/text_conversion.hpp"

namespace hq::avro {
namespace {

/// The schema of the value that follows.
[[gnu::always_inline]] inline const Schema& read_branch(const Schema& schema, Cursor& cursor) {
  return schema.kind == Kind::union_type ? *schema.children[cursor.choice(schema.children.size())] : schema;
}

/// False, having read nothing, for a nested value.
[[gnu::always_inline]] inline bool skip_primitive(const Schema& schema, Cursor& cursor) {
  switch (schema.kind) {
    case Kind::int32:
    case Kind::int64:
    case Kind::enumeration:
      cursor.number();
      return true;
    case Kind::bytes:
    case Kind::string:
      cursor.sized();
      return true;
    case Kind::null:
    case Kind::boolean:
    case Kind::float32:
    case Kind::float64:
    case Kind::fixed:
      cursor.take(schema.size);
      return true;
    default:
      return false;
  }
}

void skip_value(const Schema& schema, Cursor& cursor) {
  const Schema& value = read_branch(schema, cursor);
  if (value.kind == Kind::record) {
    for (const SchemaField& field : value.fields) {
      skip_value(*field.schema, cursor);
    }
  } else if (!skip_primitive(value, cursor)) {
    cursor.items([&] {
      if (value.kind == Kind::map) {
        cursor.sized();
      }
      skip_value(*value.children[0], cursor);
    });
  }
}

bool is_bytes_or_string(Kind kind) {
  return kind == Kind::bytes || kind == Kind::string;
}

/// Avro's promotions, and two that lose nothing: an enum as a string, and a fixed as bytes.
bool is_readable_as(Kind written, Kind wanted) {
  return written == wanted || (written >= Kind::int32 && written < wanted && wanted <= Kind::float64) ||
         (is_bytes_or_string(written) && is_bytes_or_string(wanted)) ||
         (written == Kind::enumeration && wanted == Kind::string) ||
         (written == Kind::fixed && wanted == Kind::bytes);
}

Decoder refusing_decoder(const Schema& written, const Schema& wanted) {
  return [&](Cursor&, VectorBuilder&) {
    throw execution_error(
        fmt::format("it stores {} where the table has {}", written.type.name(), wanted.type.name()));
  };
}

std::string_view read_bytes(const Schema& written, Cursor& cursor) {
  if (written.kind == Kind::enumeration) {
    return written.symbols[cursor.choice(written.symbols.size())];
  }
  return written.kind == Kind::fixed ? cursor.take(written.size) : cursor.sized();
}

int64_t read_integer(Kind written, Cursor& cursor) {
  return written == Kind::int32 ? static_cast<int32_t>(cursor.number()) : cursor.number();
}

double read_real(Kind written, Cursor& cursor) {
  if (written == Kind::float32 || written == Kind::float64) {
    return written == Kind::float32 ? cursor.real<float>() : cursor.real<double>();
  }
  return static_cast<double>(read_integer(written, cursor));
}

/// Two's complement, the high byte first. Nothing if it has more than 38 digits.
std::optional<Int128> unscaled_value(std::string_view bytes) {
  Int128 value = !bytes.empty() && static_cast<int8_t>(bytes[0]) < 0 ? -1 : 0;
  for (const char byte : bytes) {
    if (__builtin_mul_overflow(value, 256, &value)) {
      return std::nullopt;
    }
    value |= static_cast<uint8_t>(byte);
  }
  return fits_precision(value, Type::max_precision) ? std::optional(value) : std::nullopt;
}

Decoder decimal_decoder(const Schema& written, const Type& type) {
  return [&written, type, scale = written.scale.value_or(type.scale())](Cursor& cursor, VectorBuilder& out) {
    const std::optional<Int128> stored = unscaled_value(read_bytes(written, cursor));
    const std::optional<Int128> value = stored ? fit_decimal({*stored, scale}, type) : std::nullopt;
    value ? out.add_int128(*value) : out.add_null();
  };
}

Decoder timestamp_decoder(const Schema& written, const Schema& wanted, const TimeZone& zone) {
  const Schema& meaning = written.time_unit != 0 ? written : wanted;
  const bool shifts = meaning.is_instant && zone.name() != "UTC";
  return [unit = meaning.time_unit, shifts, zone](Cursor& cursor, VectorBuilder& out) {
    const Int128 nanos = Int128{cursor.number()} * unit;
    out.add_int128(shifts ? zone.to_local(nanos) : nanos);
  };
}

Decoder primitive_decoder(const Schema& written, const Schema& wanted, const TimeZone& zone) {
  const Kind kind = written.kind;
  switch (wanted.type.kind()) {
    case TypeKind::boolean:
      return [](Cursor& cursor, VectorBuilder& out) { out.add_bool(cursor.take(1)[0] == 1); };
    case TypeKind::integer:
    case TypeKind::bigint:
    case TypeKind::date:
      return [kind](Cursor& cursor, VectorBuilder& out) { out.add_int64(read_integer(kind, cursor)); };
    case TypeKind::float32:
      return [kind](Cursor& cursor, VectorBuilder& out) {
        out.add_double(static_cast<float>(read_real(kind, cursor)));
      };
    case TypeKind::float64:
      return [kind](Cursor& cursor, VectorBuilder& out) { out.add_double(read_real(kind, cursor)); };
    case TypeKind::decimal:
      return decimal_decoder(written, wanted.type);
    case TypeKind::timestamp:
      return timestamp_decoder(written, wanted, zone);
    case TypeKind::character:
    case TypeKind::varchar:
      return [&](Cursor& cursor, VectorBuilder& out) {
        out.add_string(fit_text(read_bytes(written, cursor), wanted.type));
      };
    default:
      return [&written](Cursor& cursor, VectorBuilder& out) { out.add_string(read_bytes(written, cursor)); };
  }
}

Decoder record_decoder(const Schema& written, const Schema& wanted, const TimeZone& zone) {
  struct Step {
    size_t target = 0;
    Decoder decode;
  };
  std::vector<Step> steps(written.fields.size());
  for (size_t target = 0; target < wanted.fields.size(); ++target) {
    const SchemaField& field = wanted.fields[target];
    const std::optional<size_t> source = find_written_field(written, field);
    if (source && !steps[*source].decode) {
      steps[*source] = {target, make_decoder(*written.fields[*source].schema, *field.schema, zone)};
    } else {
      steps.push_back({target, make_default_decoder(field, zone)});
    }
  }
  return [&written, steps = std::move(steps)](Cursor& cursor, VectorBuilder& out) {
    for (size_t i = 0; i < steps.size(); ++i) {
      steps[i].decode ? steps[i].decode(cursor, out.child(steps[i].target))
                      : skip_value(*written.fields[i].schema, cursor);
    }
    out.end_record();
  };
}

Decoder array_decoder(Decoder item) {
  return [item = std::move(item)](Cursor& cursor, VectorBuilder& out) {
    cursor.items([&] { item(cursor, out.child()); });
    out.end_list();
  };
}

struct StoredEntry {
  std::string_view key;
  std::string_view value;
  uint32_t hash = 0;
};

/// Hive passes the entries through a Java `HashMap`, and shows them in the order of its buckets.
void sort_as_hash_map(std::vector<StoredEntry>& entries) {
  size_t buckets = 16;
  while (entries.size() * 4 > buckets * 3) {
    buckets *= 2;
  }
  for (StoredEntry& entry : entries) {
    const uint32_t code = java_string_hash(entry.key);
    entry.hash = (code ^ (code >> 16)) & static_cast<uint32_t>(buckets - 1);
  }
  std::ranges::stable_sort(entries, {}, &StoredEntry::hash);
}

Decoder map_decoder(const Schema& written_value, Decoder value) {
  return [&written_value, value = std::move(value), entries = std::vector<StoredEntry>()](
             Cursor& cursor, VectorBuilder& out) mutable {
    entries.clear();
    cursor.items([&] {
      const std::string_view key = cursor.sized();
      entries.push_back({key, cursor.rest()});
      skip_value(written_value, cursor);
    });
    if (entries.size() > 1) {
      sort_as_hash_map(entries);
    }
    for (const StoredEntry& entry : entries) {
      out.child().child(0).add_string(entry.key);
      Cursor at_value(entry.value);
      value(at_value, out.child().child(1));
      out.child().end_record();
    }
    out.end_list();
  };
}

Decoder written_union_decoder(const Schema& written, const Schema& wanted, const TimeZone& zone) {
  std::vector<Decoder> branches;
  for (const SchemaPtr& branch : written.children) {
    branches.push_back(make_decoder(*branch, wanted, zone));
  }
  return [branches = std::move(branches)](Cursor& cursor, VectorBuilder& out) {
    branches[cursor.choice(branches.size())](cursor, out);
  };
}

/// The tag of the alternative that suits best: one of the same kind and name, or kind, or to which it
/// promotes.
std::optional<size_t> best_alternative(const Schema& written, const Schema& wanted,
                                       std::span<const size_t> branches) {
  std::optional<size_t> best;
  int best_fit = 0;
  for (size_t tag = 0; tag < branches.size(); ++tag) {
    const Schema& branch = *wanted.children[branches[tag]];
    const int same_kind_fit = branch.name == written.name ? 3 : 2;
    const int fit = branch.kind == written.kind ? same_kind_fit
                                                : static_cast<int>(is_readable_as(written.kind, branch.kind));
    if (fit > best_fit) {
      best = tag;
      best_fit = fit;
    }
  }
  return best;
}

Decoder wanted_union_decoder(const Schema& written, const Schema& wanted, const TimeZone& zone) {
  const std::vector<size_t> branches = wanted.alternatives();
  const std::optional<size_t> tag = best_alternative(written, wanted, branches);
  if (!tag) {
    return refusing_decoder(written, wanted);
  }
  Decoder value = make_decoder(written, *wanted.children[branches[*tag]], zone);
  if (!wanted.type.is(TypeKind::union_type)) {
    return value;
  }
  return [tag = *tag, count = branches.size(), value = std::move(value)](Cursor& cursor, VectorBuilder& out) {
    out.child(0).add_int64(static_cast<int64_t>(tag));
    for (size_t i = 0; i < count; ++i) {
      i == tag ? value(cursor, out.child(i + 1)) : out.child(i + 1).add_null();
    }
    out.end_record();
  };
}

void add_nothing_but_null(Cursor& /*cursor*/, VectorBuilder& out) {
  out.add_null();
}

}  // namespace

Decoder make_decoder(const Schema& written, const Schema& wanted, const TimeZone& zone) {
  if (written.kind == Kind::null) {
    return add_nothing_but_null;
  }
  if (written.kind == Kind::union_type) {
    return written_union_decoder(written, wanted, zone);
  }
  if (wanted.kind == Kind::union_type) {
    return wanted_union_decoder(written, wanted, zone);
  }
  if (!is_readable_as(written.kind, wanted.kind)) {
    return refusing_decoder(written, wanted);
  }
  switch (wanted.kind) {
    case Kind::record:
      return record_decoder(written, wanted, zone);
    case Kind::array:
      return array_decoder(make_decoder(*written.children[0], *wanted.children[0], zone));
    case Kind::map:
      return map_decoder(*written.children[0], make_decoder(*written.children[0], *wanted.children[0], zone));
    default:
      return primitive_decoder(written, wanted, zone);
  }
}

Decoder make_default_decoder(const SchemaField& wanted, const TimeZone& zone) {
  if (wanted.default_value) {
    return
        [&wanted, decode = make_decoder(*wanted.schema, *wanted.schema, zone)](Cursor&, VectorBuilder& out) {
          Cursor cursor(*wanted.default_value);
          decode(cursor, out);
        };
  }
  if (!wanted.schema->null_branch()) {
    throw execution_error(
        fmt::format("it lacks the field {}, for which the table's schema has no default", wanted.name));
  }
  return add_nothing_but_null;
}

std::optional<size_t> find_written_field(const Schema& written, const SchemaField& wanted) {
  const auto find = [&](auto matches) {
    return std::ranges::find_if(written.fields, matches, &SchemaField::name);
  };
  auto found = find([&](const std::string& name) { return name == wanted.name; });
  if (found == written.fields.end()) {
    found = find([&](const std::string& name) {
      return std::ranges::count(wanted.aliases, name) > 0 || equals_ignoring_case(name, wanted.name);
    });
  }
  return found == written.fields.end() ? std::nullopt : std::optional<size_t>(found - written.fields.begin());
}

void find_field_starts(const Schema& record, Cursor& cursor, std::span<const char*> starts) {
  // A copy can stay in registers.
  Cursor walker = cursor;
  for (size_t i = 0; i < starts.size();) {
    for (const SchemaField& field : record.fields) {
      starts[i++] = walker.rest().data();
      if (const Schema& value = read_branch(*field.schema, walker); !skip_primitive(value, walker)) {
        cursor = walker;
        skip_value(value, cursor);
        walker = cursor;
      }
    }
  }
  cursor = walker;
}

}  // namespace hq::avro
