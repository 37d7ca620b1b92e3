#include "tools/hqd/web/history.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "tools/hqd/web/text_cutting.hpp"

namespace hq::server::web {
namespace {

constexpr size_t statements_kept = 1000;
// Generated statements have megabytes of text, which their errors and operators repeat.
constexpr size_t longest_text = 32768;
constexpr size_t longest_error = 4096;
constexpr size_t longest_detail = 300;

bool cut_in_place(std::string& text, size_t bytes) {
  const bool is_long = text.size() > bytes;
  if (is_long) {
    text = head_of(text, bytes);
    text.shrink_to_fit();
  }
  return is_long;
}

void cut_details(std::vector<OperatorProfile>& operators) {
  for (OperatorProfile& one : operators) {
    for (std::string& detail : one.details) {
      cut_in_place(detail, longest_detail);
    }
  }
}

}  // namespace

SnapshotPtr take_snapshot(const StatementMonitor& statement, Detail detail) {
  Snapshot snapshot{.info = statement.info(), .progress = statement.progress()};
  snapshot.text_is_cut = cut_in_place(snapshot.info.text, longest_text);
  if (std::optional<Error>& error = snapshot.info.error) {
    error.emplace(Error(error->kind(), error->code(), head_of(error->message(), longest_error)));
  }
  if (detail == Detail::stages) {
    snapshot.stages = statement.profile();
  }
  for (StageProfile& stage : snapshot.stages) {
    cut_details(stage.map);
    cut_details(stage.reduce);
  }
  return std::make_shared<const Snapshot>(std::move(snapshot));
}

StatementHooks History::hooks() {
  return {.after = [this](const StatementMonitor& statement) { record(statement); }};
}

void History::record(const StatementMonitor& statement) {
  SnapshotPtr snapshot = take_snapshot(statement, Detail::stages);
  const double seconds = std::chrono::duration<double>(snapshot->info.elapsed).count();
  const std::scoped_lock lock(mutex_);
  ++durations_.count;
  durations_.seconds += seconds;
  for (size_t bound = 0; bound < Durations::bounds.size(); ++bound) {
    durations_.within[bound] += seconds <= Durations::bounds[bound] ? 1 : 0;
  }
  past_.push_front(std::move(snapshot));
  past_.resize(std::min(past_.size(), statements_kept));
}

std::vector<SnapshotPtr> History::statements(const Engine& engine) const {
  std::vector<SnapshotPtr> listed;
  const std::vector<StatementMonitor> running = engine.statements();
  for (const StatementMonitor& statement : running | std::views::reverse) {
    listed.push_back(take_snapshot(statement, Detail::summary));
  }
  const std::scoped_lock lock(mutex_);
  std::erase_if(listed, [&](const SnapshotPtr& one) {
    const auto is_same = [&](const SnapshotPtr& ended) { return ended->info.id == one->info.id; };
    return std::ranges::any_of(past_, is_same);
  });
  listed.insert(listed.end(), past_.begin(), past_.end());
  return listed;
}

SnapshotPtr History::find_past(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(past_, [&](const SnapshotPtr& one) { return one->info.id == id; });
  return found == past_.end() ? nullptr : *found;
}

Durations History::durations() const {
  const std::scoped_lock lock(mutex_);
  return durations_;
}

}  // namespace hq::server::web
