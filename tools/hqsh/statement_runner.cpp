#include "tools/hqsh/statement_runner.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>

#include "tools/hqsh/console.hpp"
#include "tools/hqsh/progress_bar.hpp"
#include "tools/hqsh/signals.hpp"

namespace hq {
namespace {

// How often the bar is drawn and signals are looked for.
constexpr std::chrono::milliseconds tick{100};

class StatementRunner {
 public:
  StatementRunner(Connection& session, const StatementSource& source, const Presentation& presentation)
      : source_(source),
        presentation_(presentation),
        session_(session),
        statement_(session.submit(source.statement.text)) {}

  void run() {
    try {
      await(!presentation_.silent && isatty(STDERR_FILENO) == 1);
      const ResultShape shape = statement_->shape();
      std::unique_ptr<Rows> first = statement_->next();
      announce(shape, "OK\n");
      const uint64_t rows = print_rows(shape, std::move(first));
      report_warnings();
      const std::string fetched = rows > 0 ? fmt::format(", Fetched: {} row(s)", rows) : "";
      announce(shape, fmt::format("Time taken: {:.3f} seconds{}\n", seconds(), fetched));
    } catch (const Error&) {
      report_warnings();
      throw;
    }
  }

 private:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void await(bool with_bar) {
    ProgressBar bar;
    while (true) {
      if (stop_signal() != 0) {
        statement_->cancel();
      }
      if (statement_->wait(tick)) {
        return;
      }
      if (with_bar) {
        bar.draw(statement_->progress(), seconds());
      }
    }
  }

  uint64_t print_rows(const ResultShape& shape, std::unique_ptr<Rows> batch) {
    if (shape.fields.empty()) {
      return 0;
    }
    const auto printer = make_printer(presentation_.format, shape, session_);
    uint64_t rows = 0;
    for (; batch; batch = statement_->next()) {
      printer->print(*batch);
      rows += batch->count();
      await(false);
    }
    printer->finish();
    return rows;
  }

  void announce(const ResultShape& shape, std::string_view text) const {
    if (!presentation_.silent && !shape.is_command) {
      print_message(text);
    }
  }

  void report_warnings() const {
    for (const StatementWarning& warning : statement_->warnings()) {
      report(warning, source_);
    }
  }

  const StatementSource& source_;
  const Presentation& presentation_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Connection& session_;
  std::unique_ptr<Execution> statement_;
};

}  // namespace

void run_statement(Connection& session, const StatementSource& source, const Presentation& presentation) {
  StatementRunner(session, source, presentation).run();
}

}  // namespace hq
