#include "core/functions/operators/in_list.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <unordered_map>
#include <utility>

#include "core/functions/adapter.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/operators/comparison.hpp"
#include "core/functions/operators/operators.hpp"
#include "core/functions/operators/vector_loops.hpp"
#include "core/hashing.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

uint64_t key_bits(int64_t key) {
  return static_cast<uint64_t>(key);
}

uint64_t key_bits(const StringRef& key) {
  return key.is_inline() ? key.head() * 31 + key.tail() : std::hash<std::string_view>()(key.view());
}

/// A set with open addressing, at most a quarter full so that most lookups probe once.
template <class Key>
class KeySet {
 public:
  explicit KeySet(Vector keys)
      : keys_(std::move(keys)),
        slots_(std::bit_ceil(4 * keys_.size() + 16)),
        shift_(std::countl_zero(slots_.size()) + 1) {
    for (const Key& key : std::span(keys_.values<Key>(), keys_.size())) {
      slots_[slot_of(key)] = &key;
    }
  }

  bool contains(const Key& key) const { return slots_[slot_of(key)] != nullptr; }

 private:
  size_t slot_of(const Key& key) const {
    const uint64_t bits = key_bits(key);
    size_t slot = ((bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15) >> shift_;
    while (slots_[slot] != nullptr && !(*slots_[slot] == key)) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
  }

  Vector keys_;
  std::vector<const Key*> slots_;
  int shift_;
};

template <class Key>
Kernel key_set_kernel(Vector items) {
  return [set = KeySet<Key>(std::move(items))](std::span<const Vector> arguments, size_t rows) {
    return map_values<Key, uint8_t>(Vector::allocate(TypeKind::boolean, rows), arguments[0],
                                    [&](const Key& key) { return set.contains(key); });
  };
}

/// Up to this many items, comparing with each costs less than a hash table's mispredicted branches.
constexpr size_t few_items = 6;

Kernel few_items_kernel(Vector items) {
  return [items = std::move(items)](std::span<const Vector> arguments, size_t rows) {
    const Vector values = arguments[0].flatten();
    Vector result = equal_rows(values, items.repeat(0, rows));
    uint8_t* __restrict found = result.mutable_values<uint8_t>();
    for (size_t i = 1; i < items.size(); ++i) {
      const Vector equal = equal_rows(values, items.repeat(i, rows));
      std::transform(found, found + rows, equal.values<uint8_t>(), found, std::bit_or());
    }
    return result;
  };
}

/// Equal values get equal hashes.
std::vector<uint64_t> item_hashes(const Vector& values) {
  std::vector<uint64_t> hashes(values.size());
  if (!holds_map(values.type())) {
    hash_rows({&values, 1}, hashes);
  }
  return hashes;
}

/// For any type: compares each value with the items that have its hash.
Kernel candidates_kernel(const Vector& items) {
  std::unordered_multimap<uint64_t, uint32_t> by_hash;
  for (const uint64_t hash : item_hashes(items)) {
    by_hash.emplace(hash, static_cast<uint32_t>(by_hash.size()));
  }
  return [items, by_hash = std::move(by_hash)](std::span<const Vector> arguments, size_t rows) {
    const std::vector<uint64_t> hashes = item_hashes(arguments[0]);
    std::vector<uint32_t> value_rows;
    std::vector<uint32_t> item_rows;
    for (uint32_t row = 0; row < rows; ++row) {
      for (auto [item, end] = by_hash.equal_range(hashes[row]); item != end; ++item) {
        value_rows.push_back(row);
        item_rows.push_back(item->second);
      }
    }
    const Vector equal =
        equal_rows(arguments[0].select(Selection::of(value_rows)), items.select(Selection::of(item_rows)));
    Vector result = Vector::allocate(TypeKind::boolean, rows);
    auto* found = result.mutable_values<uint8_t>();
    std::fill_n(found, rows, 0);
    for (size_t i = 0; i < value_rows.size(); ++i) {
      found[value_rows[i]] |= equal.at<uint8_t>(i);
    }
    inherit_nulls(result, arguments[0]);
    return result;
  };
}

/// With a NULL in the list, a value that is not found is unknown.
Kernel false_as_null(Kernel kernel) {
  return [kernel = std::move(kernel)](std::span<const Vector> arguments, size_t rows) {
    const Vector found = kernel(arguments, rows);
    std::vector<uint8_t> missing(rows);
    std::transform(found.values<uint8_t>(), found.values<uint8_t>() + rows, missing.begin(),
                   std::logical_not());
    return found.with_nulls(missing.data());
  };
}

Kernel constant_list_kernel(const Type& type, std::span<const ExprPtr> list) {
  VectorBuilder items(type, list.size());
  for (const ExprPtr& item : list) {
    if (!item->value.is_null()) {
      items.add_value(item->value);
    }
  }
  const bool has_null = items.size() < list.size();
  Kernel kernel;
  if (type.is_primitive() && items.size() > 0 && items.size() <= few_items) {
    kernel = few_items_kernel(items.finish());
  } else if (type.storage() == Storage::int64) {
    kernel = key_set_kernel<int64_t>(items.finish());
  } else if (type.storage() == Storage::string) {
    kernel = key_set_kernel<StringRef>(items.finish());
  } else {
    kernel = candidates_kernel(items.finish());
  }
  return has_null ? false_as_null(std::move(kernel)) : kernel;
}

Vector compare_with_each(std::span<const Vector> arguments, size_t rows) {
  Vector result = Vector::allocate(TypeKind::boolean, rows);
  auto* found = result.mutable_values<uint8_t>();
  uint8_t* unknown = result.mutable_nulls();
  std::fill_n(found, rows, 0);
  for (const Vector& item : arguments.subspan(1)) {
    const Vector equal = equal_rows(arguments[0], item);
    for (size_t row = 0; row < rows; ++row) {
      found[row] |= equal.is_null(row) ? 0 : equal.at<uint8_t>(row);
      unknown[row] = found[row] == 0 && (unknown[row] != 0 || equal.is_null(row));
    }
  }
  return result;
}

/// Unlike `=`, IN compares text with numbers as text.
Type list_type(const CallSite& site) {
  Type type = site.arguments[0]->type;
  for (size_t i = 1; i < site.arguments.size(); ++i) {
    const Type& item = site.arguments[i]->type;
    std::optional<Type> common = common_type(type, item);
    if (!common || common->is_numeric()) {
      common = common_type_for_comparison(type, item);
    }
    if (!common) {
      throw argument_type_error(site, i, "comparable with " + type.name());
    }
    type = std::move(*common);
  }
  return type;
}

BoundScalar bind_in(const CallSite& site) {
  const Type type = list_type(site);
  std::vector<Type> parameters(site.arguments.size(), type);
  const std::span<const ExprPtr> items = site.arguments.subspan(1);
  if (!is_constant_list(items)) {
    return {std::move(parameters), TypeKind::boolean, compare_with_each};
  }
  Kernel kernel =
      constant_list_kernel(type, cast_arguments(items, std::span(parameters).subspan(1), site.context));
  return {std::move(parameters), TypeKind::boolean, std::move(kernel)};
}

}  // namespace

bool is_constant_list(std::span<const ExprPtr> items) {
  return std::ranges::all_of(items, [](const ExprPtr& item) { return item->is_constant(); });
}

std::vector<ExprPtr> in_list_operands(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  std::vector<ExprPtr> operands(site.arguments.begin(), site.arguments.end());
  for (ExprPtr& item : std::span(operands).subspan(1)) {
    if (ExprPtr adapted =
            item->is_constant() ? adapt_constant(item, operands[0]->type, site.context) : nullptr) {
      item = std::move(adapted);
    }
  }
  const Type type = list_type({site.name, operands, site.context});
  return cast_arguments(operands, std::vector(operands.size(), type), site.context);
}

void add_in_list(FunctionRegistry& registry) {
  registry.add(
      ScalarFunction{{{"in"},
                      "a IN (b, ...)",
                      "Whether `a` equals one of the values. NULL if it does not but one of them is NULL."},
                     bind_in});
}

}  // namespace hq
