#include "actors/driver/host_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/messages/access.hpp"
#include "core/ascii.hpp"
#include "core/secrets.hpp"

namespace hq {
namespace {

/// Any other declared text might name a path, a program or a class, so a new one starts out closed.
constexpr auto open_text_settings = std::to_array<std::string_view>({
    "avro.output.codec",
    "hive.autogen.columnalias.prefix.label",
    "hive.cli.prompt",
    "hive.compat",
    "hive.ddl.createtablelike.properties.whitelist",
    "hive.default.fileformat",
    "hive.default.fileformat.managed",
    "hive.exec.default.partition.name",
    "hive.exec.dynamic.partition.mode",
    "hive.execution.engine",
    "hive.fetch.task.conversion",
    "hive.local.time.zone",
    "hive.mapred.mode",
    "hive.materializedview.fileformat",
    "hive.msck.path.validation",
    "hive.query.timeout.seconds",
    "hive.support.quoted.identifiers",
    "hq.execution.engine",
    "hq.optimizer.disabled",
    "hq.parquet.decoder",
    "mapred.output.compression.codec",
    "mapreduce.output.fileoutputformat.compress.codec",
    "textinputformat.record.delimiter",
});

constexpr auto closed_prefixes =
    std::to_array<std::string_view>({"fs.", "hive.security.", "hq.java.", "hq.spark.worker.", "hq.store."});
/// Of Hive's own names. hq acts on few such, but users' Java sees them all.
constexpr auto closed_suffixes =
    std::to_array<std::string_view>({"dir", ".path", ".hooks", ".hook", ".class", ".impl"});

bool is_open_setting(std::string_view name) {
  if (std::ranges::any_of(closed_prefixes,
                          [&](std::string_view prefix) { return name.starts_with(prefix); })) {
    return false;
  }
  const auto declared = declared_settings();
  if (const auto found = std::ranges::find(declared, name, &SettingDeclaration::name);
      found != declared.end()) {
    return found->type != SettingType::text || std::ranges::count(open_text_settings, name) > 0;
  }
  const auto ends_name = [&](std::string_view suffix) { return name.ends_with(suffix); };
  return !name.starts_with("hq.") &&
         !(name.starts_with("hive.") && std::ranges::any_of(closed_suffixes, ends_name));
}

bool is_checked(const SessionState& session) {
  return session.remote || !session.settings.text(run_as_setting).empty();
}

}  // namespace

bool is_administrator(const SessionState& session) {
  if (!is_checked(session)) {
    return true;
  }
  Catalog catalog = session.engine->connect_catalog(session.make_context("", 0));
  return Access(catalog).is_administrator();
}

void require_administrator(const SessionState& session, std::string_view action) {
  if (!is_administrator(session)) {
    throw access_denied(fmt::format("only an administrator may {}", action));
  }
}

void check_setting_change(const SessionState& session, std::string_view name) {
  if (name == run_as_setting) {
    if (session.remote) {
      throw access_denied(fmt::format("only a local session may change {}", name));
    }
  } else if (is_checked(session) && !is_open_setting(name) && !is_cluster_setting(name)) {
    require_administrator(session, fmt::format("change {}", name));
  }
}

bool is_cluster_setting(std::string_view name) {
  constexpr auto starts =
      std::to_array<std::string_view>({"spark.", "dfs.namenode.", "dfs.ha.", "dfs.http."});
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

bool is_secret_setting(std::string_view name) {
  const std::string lower = to_lower(name);
  constexpr auto marks = std::to_array<std::string_view>(
      {"password", "secret", "credential", "access.key", "accesskey", "token"});
  const auto is_in_name = [&](std::string_view mark) { return lower.find(mark) != std::string::npos; };
  return is_cluster_secret(name) || (is_in_name(".") && std::ranges::any_of(marks, is_in_name));
}

}  // namespace hq
