#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/batch.hpp"
#include "core/error.hpp"
#include "core/expr.hpp"

// Plans name columns by id, and batches hold them by place.
namespace hq {

inline std::optional<size_t> find_place(std::span<const ColumnId> columns, ColumnId id) {
  const auto found = std::ranges::find(columns, id);
  return found == columns.end() ? std::nullopt : std::optional<size_t>(found - columns.begin());
}

inline std::vector<size_t> places_of(std::span<const ColumnId> wanted, std::span<const ColumnId> columns) {
  std::vector<size_t> places;
  for (const ColumnId id : wanted) {
    const std::optional<size_t> place = find_place(columns, id);
    if (!place) {
      throw internal_error("An operator needs column " + std::to_string(id) + ", which its input lacks");
    }
    places.push_back(*place);
  }
  return places;
}

inline Batch pick_columns(const Batch& batch, std::span<const size_t> places) {
  Batch picked{.rows = batch.rows};
  picked.columns.reserve(places.size());
  for (const size_t place : places) {
    picked.columns.push_back(batch.columns[place]);
  }
  return picked;
}

inline std::vector<Type> types_of(std::span<const Column> columns) {
  std::vector<Type> types;
  types.reserve(columns.size());
  for (const Column& column : columns) {
    types.push_back(column.type);
  }
  return types;
}

}  // namespace hq
