#pragma once

#include <cstdint>

#include "core/vector.hpp"

namespace hq {

/// Calls `visit` with a value of the C++ type of a storage's slots. A record has no slots of its own, so
/// nothing is called for it.
template <class Visitor>
void visit_slot_type(Storage storage, Visitor&& visit) {
  switch (storage) {
    case Storage::byte:
      return visit(uint8_t{});
    case Storage::int64:
      return visit(int64_t{});
    case Storage::int128:
      return visit(Int128{});
    case Storage::float64:
      return visit(double{});
    case Storage::string:
      return visit(StringRef{});
    case Storage::list:
      return visit(ListEntry{});
    case Storage::record:
      return;
  }
}

}  // namespace hq
