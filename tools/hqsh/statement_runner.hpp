#pragma once

#include "tools/hqsh/connection.hpp"
#include "tools/hqsh/diagnostics.hpp"
#include "tools/hqsh/output/result_printer.hpp"

namespace hq {

struct Presentation {
  OutputFormat format = OutputFormat::tsv;
  /// No `OK`, time or progress.
  bool silent = false;
  /// Each statement is printed first.
  bool verbose = false;
};

/// Runs one statement in the engine, and prints its progress, rows and warnings. Throws its error.
void run_statement(Connection& session, const StatementSource& source, const Presentation& presentation);

}  // namespace hq
