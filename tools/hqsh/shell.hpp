#pragma once

#include <string>
#include <string_view>

#include "tools/hqsh/connection.hpp"
#include "tools/hqsh/diagnostics.hpp"
#include "tools/hqsh/statement_runner.hpp"

namespace hq {

/// How a script has ended. A failure has been reported already.
enum class Ending : uint8_t {
  success,
  /// The last statement failed, under `hive.cli.errors.ignore`.
  ignored_failure,
  failure,
  quit,
};

/// Whether the statements after this may run.
constexpr bool goes_on(Ending ending) {
  return ending == Ending::success || ending == Ending::ignored_failure;
}

/// Runs scripts in a session. It acts on `source`, `!`, `quit` and `exit` itself.
class Shell {
 public:
  Shell(Connection& session, Presentation presentation) : session_(session), presentation_(presentation) {}

  Connection& session() const { return session_; }

  Ending run(const ScriptText& script);
  /// Throws if the file cannot be read.
  Ending run_file(const std::string& path);
  /// Runs each statement as it arrives. Throws if reading fails.
  Ending run_standard_input();

 private:
  Ending run_one(const StatementSource& source);
  Ending dispatch(const StatementSource& source);
  std::string substituted(std::string_view text, const StatementSource& source) const;
  Ending source_file(const std::string& path);

  Connection& session_;
  Presentation presentation_;
  size_t open_files_ = 0;
  /// SOURCE went too deep. Were that ignored, a file that sources itself twice would never end.
  bool leaves_files_ = false;
};

}  // namespace hq
