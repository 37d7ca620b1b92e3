#include "serde/columnar/module/parquet_assembly.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/storage_dispatch.hpp"

namespace hq {
namespace {

void expect_agreement(bool agrees) {
  if (!agrees) {
    throw execution_error("its levels do not agree with its values");
  }
}

bool is_slot(const ParquetNode& node, const ColumnRun& run, size_t level) {
  return run.definitions[level] >= node.slot_definition &&
         (run.repetitions.empty() || run.repetitions[level] <= node.slot_repetition);
}

/// One byte a slot of the node, 1 for NULL; or none if there is no NULL.
std::vector<uint8_t> nulls_of(const ParquetNode& node, const ColumnRun& run, size_t slots) {
  if (node.definition == node.slot_definition) {
    return {};
  }
  std::vector<uint8_t> nulls(run.definitions.size());
  size_t count = 0;
  for (size_t level = 0; level < run.definitions.size(); ++level) {
    nulls[count] = run.definitions[level] < node.definition ? 1 : 0;
    count += is_slot(node, run, level) ? 1 : 0;
  }
  expect_agreement(count == slots);
  nulls.resize(count);
  return std::ranges::find(nulls, 1) == nulls.end() ? std::vector<uint8_t>() : std::move(nulls);
}

void set_nulls(Vector& vector, const std::vector<uint8_t>& nulls) {
  if (!nulls.empty()) {
    std::ranges::copy(nulls, vector.mutable_nulls());
  }
}

Vector assemble_leaf(const ParquetNode& node, const ColumnRun& run, size_t slots) {
  const Vector& values = run.values;
  if (values.size() == slots) {
    return values;
  }
  const std::vector<uint8_t> nulls = nulls_of(node, run, slots);
  expect_agreement(values.size() + static_cast<size_t>(std::ranges::count(nulls, 1)) == slots);
  Vector result = Vector::allocate(values.type(), values.storage(), slots);
  visit_slot_type(values.storage(), [&]<class T>(T) {
    const T* next = values.values<T>();
    T* out = result.mutable_values<T>();
    for (size_t slot = 0; slot < slots; ++slot) {
      out[slot] = nulls[slot] != 0 ? T{} : *next++;
    }
  });
  result.keep_text_of(values);
  set_nulls(result, nulls);
  return result;
}

/// The lists' places among their elements, which are counted into `elements`.
std::vector<ListEntry> list_entries(const ParquetNode& list, const ColumnRun& run, uint32_t& elements) {
  std::vector<ListEntry> entries;
  for (size_t level = 0; level < run.definitions.size(); ++level) {
    if (is_slot(list, run, level)) {
      entries.push_back({elements, 0});
    }
    if (is_slot(list.children[0], run, level)) {
      expect_agreement(!entries.empty());
      ++entries.back().length;
      ++elements;
    }
  }
  return entries;
}

}  // namespace

Vector assemble(const ParquetNode& node, std::span<const ColumnRun> runs, size_t slots) {
  const ColumnRun& first = runs.front();
  if (node.children.empty()) {
    return assemble_leaf(node, first, slots);
  }
  Vector result;
  if (node.type.storage() == Storage::list) {
    uint32_t elements = 0;
    const std::vector<ListEntry> entries = list_entries(node, first, elements);
    expect_agreement(entries.size() == slots);
    result = Vector::list(node.type, slots, assemble(node.children[0], runs, elements));
    std::ranges::copy(entries, result.mutable_values<ListEntry>());
  } else {
    std::vector<Vector> fields;
    for (const ParquetNode& child : node.children) {
      const auto column = static_cast<size_t>(child.first_column - node.first_column);
      fields.push_back(assemble(child, runs.subspan(column), slots));
    }
    result = Vector::record(node.type, slots, std::move(fields));
  }
  set_nulls(result, nulls_of(node, first, slots));
  return result;
}

}  // namespace hq
