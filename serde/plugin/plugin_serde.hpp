#pragma once

#include <memory>

#include "serde/serde.hpp"

namespace hq {

/// The SerDe property that holds the path of a SerDe's plug-in, so that later sessions need not add it.
inline constexpr const char* serde_plugin_property = "hq.serde.plugin";

/// Notes in `format` which of the session's plug-ins has its SerDe, if one does.
void note_serde_plugin(StorageFormat& format, const Settings& settings);

/// Null if the format names no plug-in. Throws if that cannot be loaded, or lacks the SerDe.
std::unique_ptr<const SerDe> make_plugin_serde(const RowFormat& format);

}  // namespace hq
