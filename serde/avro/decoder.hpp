#pragma once

#include <functional>
#include <optional>

#include "core/time_zone.hpp"
#include "core/vector_builder.hpp"
#include "serde/avro/binary.hpp"
#include "serde/avro/schema.hpp"

namespace hq::avro {

/// Reads one value and adds it to a builder.
using Decoder = std::function<void(Cursor&, VectorBuilder&)>;

/// Reads what was `written` with one schema in the type of the `wanted` one, by Avro's rules of resolution. A
/// value that has no reading throws when it is met. Instants become what the clocks of `zone` showed. The
/// schemas outlive the decoder.
Decoder make_decoder(const Schema& written, const Schema& wanted, const TimeZone& zone);

/// For a field that the written record lacks. It reads nothing, and adds the default, or else NULL if that is
/// allowed; otherwise making it throws.
Decoder make_default_decoder(const SchemaField& wanted, const TimeZone& zone);

/// The place in a written record of a wanted field: by its name, an alias, or its name in another letter
/// case.
std::optional<size_t> find_written_field(const Schema& written, const SchemaField& wanted);

/// Moves past records, and fills `starts` with where each field of each of them begins.
void find_field_starts(const Schema& record, Cursor& cursor, std::span<const char*> starts);

}  // namespace hq::avro
