#pragma once

#include "core/functions/function.hpp"

namespace hq {

/// The statement's "now", as nanoseconds since 1970 in UTC, cut to milliseconds.
Int128 statement_instant(const StatementContext& context);

/// The type in which a first argument counts from 1970 in UTC. A time without a zone is taken to be in UTC.
inline Type instant_parameter(const CallSite& site) {
  return site.arguments[0]->type.is(TypeKind::timestamp_local) ? TypeKind::timestamp_local
                                                               : TypeKind::timestamp;
}

}  // namespace hq
