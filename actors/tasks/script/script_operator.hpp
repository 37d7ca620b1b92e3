#pragma once

#include "actors/messages/row_operators.hpp"
#include "actors/tasks/operators/operator.hpp"

namespace hq {

/// Pipes rows through the program `script.command`, and outputs `script.columns`. `input_format` is how rows
/// are written for the program, and `output_format` how its output is read. `script` outlives the operator.
OperatorPtr make_script(const Script& script, const OperatorSite& site);

}  // namespace hq
