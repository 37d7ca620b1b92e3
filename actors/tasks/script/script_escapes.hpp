#pragma once

#include "core/batch.hpp"

// `hive.transform.escape.input`: in string columns, tabs, line breaks and backslashes travel as two
// characters.
namespace hq {

Batch escape_for_script(Batch batch);
Batch unescape_from_script(Batch batch);

}  // namespace hq
