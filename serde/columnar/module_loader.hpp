#pragma once

#include "serde/columnar/module_interface.hpp"

namespace hq {

/// Loads the module, which lies beside the program, on the first call. Without it, the error says what to
/// install.
const ColumnarModule& columnar_module();

}  // namespace hq
