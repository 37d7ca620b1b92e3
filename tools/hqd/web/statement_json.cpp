#include "tools/hqd/web/statement_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/hqd/web/text_cutting.hpp"

namespace hq::server::web {
namespace {

constexpr size_t longest_listed_text = 300;

Json operators_json(const std::vector<OperatorProfile>& operators) {
  Json list = Json::array();
  for (const OperatorProfile& one : operators) {
    list.push_back({{"name", one.name},
                    {"details", one.details},
                    {"depth", one.depth},
                    {"rows", one.rows},
                    {"seconds", seconds_of(one.time)},
                    {"memory", one.memory},
                    {"spilled", one.spilled}});
  }
  return list;
}

Json stage_json(const StageProfile& stage, bool statement_has_ended) {
  constexpr std::array states = {"waiting", "running", "finished"};
  const bool was_stopped = statement_has_ended && stage.state == StageState::running;
  return {{"name", stage.name},
          {"kind", stage.kind},
          {"dependencies", stage.dependencies},
          {"state", was_stopped ? "stopped" : states.at(static_cast<size_t>(stage.state))},
          {"seconds", seconds_of(stage.elapsed)},
          {"splits", stage.splits},
          {"finished_splits", stage.finished_splits},
          {"map", operators_json(stage.map)},
          {"reduce", operators_json(stage.reduce)}};
}

}  // namespace

const char* state_name(StatementState state) {
  constexpr std::array names = {"queued", "running", "running", "succeeded", "failed", "cancelled"};
  return names.at(static_cast<size_t>(state));
}

Json progress_json(const ProgressReport& progress) {
  return {{"stages", progress.stages},
          {"finished_stages", progress.finished_stages},
          {"splits", progress.splits},
          {"finished_splits", progress.finished_splits}};
}

Json summary_json(const Snapshot& statement) {
  const StatementInfo& info = statement.info;
  return {{"id", info.id},
          {"user", info.user},
          {"text", head_of(info.text, longest_listed_text)},
          {"state", state_name(info.state)},
          {"started", seconds_of(info.submitted.time_since_epoch()) * 1000},
          {"seconds", seconds_of(info.elapsed)},
          {"rows", info.rows},
          {"progress", progress_json(statement.progress)}};
}

Json details_json(const Snapshot& statement) {
  const StatementInfo& info = statement.info;
  Json details = summary_json(statement);
  details["text"] = info.text;
  details["text_is_cut"] = statement.text_is_cut;
  details["database"] = info.database;
  details["error"] = info.state == StatementState::failed ? Json(failure_line(info.error.value())) : Json();
  details["stages"] = Json::array();
  for (const StageProfile& stage : statement.stages) {
    details["stages"].push_back(stage_json(stage, info.state >= StatementState::succeeded));
  }
  return details;
}

}  // namespace hq::server::web
