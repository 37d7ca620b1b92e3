#pragma once

#include <functional>

#include "serde/editing/record_patch.hpp"
#include "serde/json/json_dialect.hpp"

namespace hq {

/// Adds one value's JSON to `out`.
using JsonValueEncoder = std::function<void(std::string& out, const Vector& values, size_t row)>;

/// Replaces the values of some members of an object, and adds those that it lacks.
std::unique_ptr<RecordPatch> make_json_patch(const EditRequest& request, const JsonDialect& dialect,
                                             JsonValueEncoder encode);

}  // namespace hq
