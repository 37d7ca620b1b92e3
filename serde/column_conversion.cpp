#include "serde/column_conversion.hpp"

#include <algorithm>
#include <cmath>

#include "core/ascii.hpp"
#include "core/functions/kernel_results.hpp"
#include "core/functions/nested.hpp"
#include "core/functions/operators/cast.hpp"
#include "serde/columnar/orc_conversion.hpp"

namespace hq {
namespace {

/// A reader's nested vectors hold few elements but those of their rows, so whole children are converted.
ColumnConversion nested_conversion(const Type& from, const Type& to, const StatementContext& context,
                                   const ConversionRules& rules) {
  struct Part {
    std::optional<size_t> source;
    ColumnConversion convert;
  };
  std::vector<Part> parts(to.fields().size());
  for (size_t i = 0; i < parts.size(); ++i) {
    if (const auto source = find_field(from.fields(), to.fields(), i, rules.by_name)) {
      parts[i] = {source,
                  make_column_conversion(from.fields()[*source].type, to.fields()[i].type, context, rules)};
    }
  }
  return [to, parts = std::move(parts)](const Vector& stored) {
    const Vector source = stored.flatten();
    const size_t rows = source.size();
    std::vector<Vector> children;
    for (const Part& part : parts) {
      children.push_back(part.source ? part.convert(source.children()[*part.source])
                                     : null_vector(to.fields()[children.size()].type, rows));
    }
    return with_children(source, to, std::move(children));
  };
}

bool is_single_field(const Type& type) {
  return type.is(TypeKind::structure) && type.fields().size() == 1;
}

/// Writers of Parquet disagree on whether a list's element of one field is a struct or that field.
ColumnConversion list_conversion(const Type& from, const Type& to, const StatementContext& context,
                                 const ConversionRules& rules) {
  const Type& stored = from.element();
  const Type& wanted = to.element();
  const bool unwraps = is_single_field(stored) && !wanted.is(TypeKind::structure);
  const bool wraps = is_single_field(wanted) && !stored.is(TypeKind::structure);
  if (!unwraps && !wraps) {
    return nested_conversion(from, to, context, rules);
  }
  const Type element =
      unwraps ? stored.fields()[0].type : Type::structure({{wanted.fields()[0].name, stored}});
  return
      [=, convert = make_column_conversion(Type::array(element), to, context, rules)](const Vector& lists) {
        const Vector flat = lists.flatten();
        const Vector& old = flat.children()[0];
        Vector result = Vector::list(Type::array(element), flat.size(),
                                     unwraps ? old.field(0) : Vector::record(element, old.size(), {old}));
        std::copy_n(flat.values<ListEntry>(), flat.size(), result.mutable_values<ListEntry>());
        inherit_nulls(result, flat);
        return convert(result);
      };
}

ColumnConversion kernel_conversion(const Type& to, Kernel kernel) {
  return [to, kernel = std::move(kernel)](const Vector& stored) {
    return stored.size() == 0 ? null_vector(to, 0) : kernel({&stored, 1}, stored.size());
  };
}

ColumnConversion cast_conversion(const Type& from, const Type& to, const StatementContext& context) {
  return kernel_conversion(to, cast_kernel(from, to, context));
}

ColumnConversion checked_integer_conversion(const Type& from, const Type& to,
                                            const StatementContext& context) {
  const ColumnConversion widen = make_column_conversion(from, TypeKind::bigint, context);
  const int bits = 8 << (static_cast<int>(to.kind()) - static_cast<int>(TypeKind::tinyint));
  return [to, widen, unused_bits = 64 - bits](const Vector& stored) {
    const Vector source = stored.flatten();
    const Vector wide = widen(source).flatten();
    std::vector<uint8_t> outside(wide.size());
    for (size_t row = 0; row < wide.size(); ++row) {
      const int64_t value = wide.values<int64_t>()[row];
      const bool saturated =
          source.storage() == Storage::float64 && !(std::abs(source.at<double>(row)) < 0x1p63);
      outside[row] = saturated || (value << unused_bits >> unused_bits) != value ? 1 : 0;
    }
    return wide.with_nulls(outside.data()).with_type(to);
  };
}

ColumnConversion chained(ColumnConversion first, ColumnConversion second) {
  return [first = std::move(first), second = std::move(second)](const Vector& stored) {
    return second(first(stored));
  };
}

/// Old writers of Parquet store a map as a list of pairs.
bool is_list_of_pairs(const Type& type) {
  return type.is(TypeKind::array) && type.element().is(TypeKind::structure) &&
         type.element().fields().size() >= 2;
}

ColumnConversion pairs_conversion(const Type& from, const Type& to, const StatementContext& context,
                                  ConversionRules rules) {
  rules.by_name = false;
  return nested_conversion(from, to, context, rules);
}

ColumnConversion zone_conversion(const TimeZone& zone) {
  return [zone](const Vector& instants) {
    Vector result = Vector::allocate(TypeKind::timestamp, instants.size());
    for (size_t row = 0; row < instants.size(); ++row) {
      result.mutable_values<Int128>()[row] =
          instants.is_null(row) ? 0 : zone.to_local(instants.at<Int128>(row));
    }
    inherit_nulls(result, instants);
    return result;
  };
}

}  // namespace

std::optional<size_t> find_field(std::span<const Field> stored, std::span<const Field> wanted, size_t index,
                                 bool by_name) {
  if (!by_name) {
    return index < stored.size() ? std::optional(index) : std::nullopt;
  }
  const std::string& name = wanted[index].name;
  // Most files have their table's columns, and a search for each of thousands would be quadratic.
  if (index < stored.size() && stored[index].name == name) {
    return index;
  }
  auto found = std::ranges::find(stored, name, &Field::name);
  if (found == stored.end()) {
    found = std::ranges::find_if(stored,
                                 [&](const Field& field) { return equals_ignoring_case(field.name, name); });
  }
  return found == stored.end() ? std::nullopt : std::optional<size_t>(found - stored.begin());
}

ColumnConversion make_column_conversion(const Type& from, const Type& to, const StatementContext& context,
                                        const ConversionRules& rules) {
  if (from == to) {
    return [](const Vector& stored) { return stored; };
  }
  if (!from.is_primitive() && from.kind() == to.kind()) {
    return from.is(TypeKind::array) ? list_conversion(from, to, context, rules)
                                    : nested_conversion(from, to, context, rules);
  }
  if (is_list_of_pairs(from) && to.is(TypeKind::map)) {
    return pairs_conversion(from, to, context, rules);
  }
  if (from.is(TypeKind::timestamp_local) && rules.zone) {
    return chained(zone_conversion(*rules.zone),
                   make_column_conversion(TypeKind::timestamp, to, context, rules));
  }
  if (rules.as_orc_does && to.is(TypeKind::boolean) && !from.is(TypeKind::decimal)) {
    return chained(make_column_conversion(from, TypeKind::bigint, context, rules),
                   cast_conversion(TypeKind::bigint, to, context));
  }
  if (Kernel own = rules.as_orc_does ? orc_conversion_kernel(from, to, context) : nullptr) {
    return kernel_conversion(to, std::move(own));
  }
  const bool always_fits = from.is_integral() && from.kind() < to.kind();
  if (rules.null_out_of_range && to.is_integral() && !always_fits) {
    return checked_integer_conversion(from, to, context);
  }
  if (from.is(TypeKind::timestamp) && to.is_integral()) {
    // Seconds that do not fit wrap round here, while a cast gives NULL.
    return chained(cast_conversion(from, TypeKind::bigint, context),
                   cast_conversion(TypeKind::bigint, to, context));
  }
  return cast_conversion(from, to, context);
}

}  // namespace hq
