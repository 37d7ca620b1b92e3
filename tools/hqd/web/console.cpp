#include "tools/hqd/web/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <utility>

#include "tools/hqd/web/refusal.hpp"
#include "tools/hqd/web/text_cutting.hpp"

namespace hq::server::web {
namespace {

constexpr size_t most_warnings = 20;
constexpr size_t longest_notice = 4096;
constexpr size_t bytes_around_place = 70;

Json fields_json(const std::vector<Field>& fields) {
  Json columns = Json::array();
  for (const Field& field : fields) {
    columns.push_back({{"name", field.name}, {"type", field.type.name()}});
  }
  return columns;
}

}  // namespace

// The folder is read before any statement can set it, so that it is the daemon's choice and not the user's.
Console::Console(Session session)
    : session_(std::move(session)), spill_folder_(session_.setting("hq.spill.dir").value_or("")) {
  if (spill_folder_.empty()) {
    spill_folder_ = std::filesystem::temp_directory_path();
  }
}

Console::~Console() {
  cancel();
}

void Console::run(const std::string& script) {
  std::vector<ScriptStatement> statements = split_script(script);
  if (statements.empty()) {
    throw Refusal(Status::bad_request, "There is no statement to run.");
  }
  const std::scoped_lock lock(mutex_);
  if (is_running()) {
    throw Refusal(Status::conflict, "A statement is still running in this tab.");
  }
  Run run{.statements = statements.size()};
  runner_ = std::jthread([this, statements = std::move(statements)] { run_all(statements); });
  run_ = std::move(run);
}

void Console::cancel() {
  std::unique_lock lock(mutex_);
  if (is_running()) {
    run_->is_cancelled = true;
    if (const std::optional<StatementMonitor> current = run_->current) {
      lock.unlock();
      current->cancel();
    }
  }
}

void Console::run_all(const std::vector<ScriptStatement>& statements) {
  StatementState state = StatementState::succeeded;
  for (auto next = statements.begin(); next != statements.end() && state == StatementState::succeeded;
       ++next) {
    try {
      state = run_one(*next);
    } catch (const std::exception& problem) {
      add_notice("failed", problem.what(), *next, {});
      state = StatementState::failed;
    }
  }
  const std::scoped_lock lock(mutex_);
  if (state != StatementState::succeeded && run_->result_is_complete) {
    // They are an earlier statement's rows, and would be taken for this one's.
    run_->result = nullptr;
  }
  run_->state = state;
  run_->current.reset();
  run_->ended = used_ = Clock::now();
}

StatementState Console::run_one(const ScriptStatement& source) {
  std::unique_lock lock(mutex_);
  if (run_->is_cancelled) {
    return StatementState::cancelled;
  }
  const Statement statement = session_.submit(source.text);
  run_->current = statement;
  run_->statement_id = statement.info().id;
  ++run_->begun;
  lock.unlock();

  StatementState state = StatementState::succeeded;
  try {
    if (!keep_rows(statement)) {
      add_notice(
          "warning",
          fmt::format("The page keeps {} MiB of a result, so the statement was stopped there. Use hqsh or a "
                      "JDBC client for all its rows.",
                      ResultFile::most_bytes >> 20),
          source, {});
      state = StatementState::cancelled;
    }
  } catch (const Error& error) {
    state = error.kind() == ErrorKind::cancelled ? StatementState::cancelled : StatementState::failed;
    if (state == StatementState::failed) {
      add_notice("failed", failure_line(error), source, error.position());
    }
  }
  for (const StatementWarning& warning : statement.warnings()) {
    add_notice("warning", "WARNING: " + warning.text, source, warning.position);
  }
  return state;
}

bool Console::keep_rows(const Statement& statement) {
  const ResultShape shape = statement.shape();
  std::optional<RowBatch> batch = statement.next();
  if (shape.fields.empty() || (shape.is_command && !batch)) {
    return true;
  }
  const auto file = std::make_shared<ResultFile>(spill_folder_, shape.fields);
  {
    const std::scoped_lock lock(mutex_);
    run_->result = file;
    run_->result_is_complete = false;
    ++results_;
  }
  for (; batch; batch = statement.next()) {
    if (!file->append(*batch)) {
      return false;
    }
  }
  const std::scoped_lock lock(mutex_);
  run_->result_is_complete = true;
  return true;
}

void Console::add_notice(const char* kind, const std::string& text, const ScriptStatement& source,
                         Position position) {
  Notice notice{.kind = kind, .text = head_of(text, longest_notice)};
  if (position) {
    const std::string_view head = std::string_view(source.text).substr(0, position->offset);
    std::string_view tail = std::string_view(source.text).substr(head.size());
    tail = tail.substr(0, tail.find('\n'));
    const std::string_view marked = tail.substr(0, position->length);
    notice.line = source.line + std::ranges::count(head, '\n');
    notice.before = tail_of(head.substr(head.rfind('\n') + 1), bytes_around_place);
    notice.marked = head_of(marked, bytes_around_place);
    notice.after = head_of(tail.substr(marked.size()), bytes_around_place);
  }
  const std::scoped_lock lock(mutex_);
  if (notice.kind == "failed") {
    run_->notices.insert(run_->notices.begin(), std::move(notice));
  } else if (run_->notices.size() < most_warnings) {
    run_->notices.push_back(std::move(notice));
  }
}

Json Console::state() const {
  const std::scoped_lock lock(mutex_);
  used_ = Clock::now();
  return {{"database", session_.database()}, {"run", run_ ? run_json() : Json()}};
}

Json Console::run_json() const {
  Json run = {{"state", state_name(run_->state)},
              {"statements", run_->statements},
              {"statement", run_->begun},
              {"statement_id", run_->statement_id},
              {"seconds", seconds_of((is_running() ? Clock::now() : run_->ended) - run_->started)},
              {"notices", Json::array()}};
  if (run_->current) {
    run["progress"] = progress_json(run_->current->progress());
    run["queued"] = run_->current->state() == StatementState::queued;
  }
  for (const auto& [kind, text, line, before, marked, after] : run_->notices) {
    const Json place = {{"line", line}, {"before", before}, {"marked", marked}, {"after", after}};
    run["notices"].push_back({{"kind", kind}, {"text", text}, {"place", line > 0 ? place : Json()}});
  }
  if (run_->result) {
    run["result"] = {{"number", results_},
                     {"columns", fields_json(run_->result->fields())},
                     {"rows", run_->result->rows()},
                     {"page_rows", ResultFile::page_rows},
                     {"complete", run_->result_is_complete}};
  }
  return run;
}

std::shared_ptr<const ResultFile> Console::result(uint64_t number) const {
  const std::scoped_lock lock(mutex_);
  used_ = Clock::now();
  if (!run_ || !run_->result || number != results_) {
    throw Refusal(Status::not_found, "A later statement has replaced these rows.");
  }
  return run_->result;
}

std::optional<Console::Clock::time_point> Console::idle_since() const {
  const std::scoped_lock lock(mutex_);
  return is_running() ? std::nullopt : std::optional(used_);
}

}  // namespace hq::server::web
