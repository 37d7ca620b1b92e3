#pragma once

#include <memory>
#include <vector>

#include "serde/serde.hpp"

// SerDes that are Java classes. hq reads and writes the text files or SequenceFiles, and the class their
// records.
namespace hq {

/// The SerDe property that lists a SerDe's jars, so that later sessions need not add them. With it, Hive's
/// ThriftDeserializer and its `serialization.class` run in Java too.
inline constexpr const char* serde_jars_property = "hq.serde.jars";

/// These two start no JVM.
bool runs_in_java(const RowFormat& format);
std::unique_ptr<const SerDe> make_java_serde(const RowFormat& format);

/// For a format that a statement defines: decides whether it runs in Java, and notes the session's jars if
/// so.
void note_serde_jars(RowFormat& format, const StatementContext& context);

/// The columns that the class describes, which outrank the declared ones. Names are in lower case.
std::vector<Field> java_serde_columns(const RowFormat& format, const StatementContext& context);

/// Throws a semantic error if the format runs in Java, and its class cannot be loaded or initialized.
void check_java_serde(const RowFormat& format, bool writes, const StatementContext& context);

}  // namespace hq
