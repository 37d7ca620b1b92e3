#include "tools/hqd/web/metrics.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <ctime>
#include <fstream>

namespace hq::server::web {
namespace {

class Exposition {
 public:
  void family(std::string_view name, std::string_view type, std::string_view help) {
    name_ = name;
    text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
  }
  /// `suffix` has the labels.
  void sample(auto value, std::string_view suffix = "") {
    text_ += fmt::format("{}{} {}\n", name_, suffix, value);
  }
  void gauge(std::string_view name, auto value, std::string_view help) {
    family(name, "gauge", help);
    sample(value);
  }
  void counter(std::string_view name, auto value, std::string_view help) {
    family(name, "counter", help);
    sample(value);
  }
  const std::string& text() const { return text_; }

 private:
  std::string name_;
  std::string text_;
};

void add_statements(Exposition& out, const EngineStatistics& engine, const Durations& durations) {
  out.family("hq_statements", "gauge", "Statements that have not ended.");
  out.sample(engine.queued_statements, R"({state="queued"})");
  out.sample(engine.running_statements, R"({state="running"})");
  out.family("hq_statements_ended_total", "counter", "Statements that have ended.");
  out.sample(engine.succeeded_statements, R"({state="succeeded"})");
  out.sample(engine.failed_statements, R"({state="failed"})");
  out.sample(engine.cancelled_statements, R"({state="cancelled"})");
  out.family("hq_statement_duration_seconds", "histogram", "From a statement's submission to its end.");
  for (size_t bound = 0; bound < Durations::bounds.size(); ++bound) {
    out.sample(durations.within[bound], fmt::format(R"(_bucket{{le="{}"}})", Durations::bounds[bound]));
  }
  out.sample(durations.count, R"(_bucket{le="+Inf"})");
  out.sample(durations.seconds, "_sum");
  out.sample(durations.count, "_count");
  out.counter("hq_result_rows_total", engine.result_rows, "Rows that statements have given.");
}

void add_process(Exposition& out, std::chrono::system_clock::time_point started) {
  uint64_t pages = 0;
  uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  out.gauge("process_resident_memory_bytes", resident_pages * getpagesize(), "Resident memory size.");
  out.counter("process_cpu_seconds_total", static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
              "User and system CPU time.");
  out.gauge("process_start_time_seconds", std::chrono::system_clock::to_time_t(started), "Since 1970.");
}

}  // namespace

std::string metrics_text(const EngineStatistics& engine, const Durations& durations,
                         std::chrono::system_clock::time_point started) {
  Exposition out;
  out.family("hq_build_info", "gauge", "Always 1.");
  out.sample(1, fmt::format(R"({{version="{}"}})", version()));
  out.gauge("hq_sessions", engine.sessions, "Open sessions.");
  add_statements(out, engine, durations);
  out.gauge("hq_task_slots", engine.slots, "Tasks that may run at once.");
  out.gauge("hq_task_slots_busy", engine.busy_slots, "Tasks that run.");
  out.gauge("hq_memory_limit_bytes", engine.memory_limit, "The memory that statements may reserve.");
  out.gauge("hq_memory_used_bytes", engine.memory_used, "The memory that statements have reserved.");
  add_process(out, started);
  return out.text();
}

}  // namespace hq::server::web
