#include "actors/driver/session_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>

#include "actors/driver/commands/command.hpp"
#include "actors/driver/host.hpp"
#include "actors/driver/host_guard.hpp"
#include "core/ascii.hpp"
#include "core/plugins/plugin_library.hpp"
#include "core/session_environment.hpp"
#include "core/spelling.hpp"
#include "core/time_zone.hpp"

namespace hq {
namespace {

struct SettingRange {
  std::string_view name;
  int64_t lowest;
  int64_t highest;
};

constexpr std::array<SettingRange, 3> setting_ranges = {{
    {"hq.batch.rows", 1, 65536},
    {"hq.task.slots", 0, 1024},
    {"hive.variable.substitute.depth", 0, 1000},
}};

struct TimeUnit {
  std::string_view letters;
  std::string_view stem;
  std::chrono::milliseconds length;
};

constexpr std::array<TimeUnit, 6> time_units = {{
    {"", "", std::chrono::seconds(1)},
    {"ms", "msec", std::chrono::milliseconds(1)},
    {"s", "sec", std::chrono::seconds(1)},
    {"m", "min", std::chrono::minutes(1)},
    {"h", "hour", std::chrono::hours(1)},
    {"d", "day", std::chrono::days(1)},
}};

// The rest is left to read buffers, the page cache and other programs.
constexpr size_t default_memory_percent = 80;

std::optional<std::string> find_in(const Settings::Map& map, std::string_view name) {
  const auto found = map.find(name);
  return found == map.end() ? std::nullopt : std::optional(found->second);
}

std::string hint_for_undefined(const std::string& name, const SessionState& state) {
  if (state.settings.find(name)) {
    return fmt::format(" The setting of that name is ${{hiveconf:{}}}.", name);
  }
  std::vector<std::string> names;
  for (const auto& variable : state.variables) {
    names.push_back(variable.first);
  }
  return did_you_mean(name.substr(name.find(':') + 1), names);
}

Int128 now() {
  using namespace std::chrono;
  return duration_cast<nanoseconds>(system_clock::now().time_since_epoch()).count();
}

Settings starting_settings(const std::string& warehouse, const Settings::Map& given) {
  Settings settings;
  for (const auto& [name, value] : given) {
    set_checked(settings, name, value);
  }
  settings.set("hive.metastore.warehouse.dir", warehouse);
  return settings;
}

std::shared_ptr<MemoryBudget> make_budget(const Settings& settings) {
  const auto limit = static_cast<size_t>(settings.integer("hq.memory.limit"));
  return std::make_shared<MemoryBudget>(limit > 0 ? limit : usable_memory() / 100 * default_memory_percent);
}

}  // namespace

std::chrono::milliseconds query_timeout(const Settings& settings) {
  const std::string text = to_lower(trim(settings.text("hive.query.timeout.seconds")));
  int32_t count = 0;
  const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), count);
  const std::string_view unit = trim(stop);
  for (const TimeUnit& known : time_units) {
    if (problem == std::errc() &&
        (unit == known.letters || (!known.stem.empty() && unit.starts_with(known.stem)))) {
      return std::max(count, 0) * known.length;
    }
  }
  throw semantic_error(fmt::format(
      "hive.query.timeout.seconds must be a length of time such as 30, 30s or 5min, not '{}'", text));
}

void set_checked(Settings& settings, const std::string& name, std::string value) {
  settings.set(name, std::move(value));
  const auto* range = std::ranges::find(setting_ranges, name, &SettingRange::name);
  if (range != setting_ranges.end()) {
    const int64_t number = settings.integer(name);
    if (number < range->lowest || number > range->highest) {
      throw semantic_error(
          fmt::format("{} must be from {} to {}, not {}", name, range->lowest, range->highest, number));
    }
  } else if (name == "hive.local.time.zone") {
    TimeZone::of_session(settings);
  } else if (name == "hive.query.timeout.seconds") {
    query_timeout(settings);
  } else if (name == "hive.execution.engine") {
    const std::string engine = to_lower(settings.text(name));
    if (engine != "mr" && engine != "tez" && engine != "spark") {
      throw semantic_error(fmt::format("{} must be mr, tez or spark, not '{}'", name, settings.text(name)));
    }
  } else if (name == "hq.execution.engine") {
    const std::string engine = to_lower(settings.text(name));
    if (!engine.empty() && engine != "local" && engine != "spark") {
      throw semantic_error(fmt::format("{} must be local or spark, not '{}'", name, settings.text(name)));
    }
  }
}

std::shared_ptr<EngineState> make_engine_state(const std::string& warehouse, const Settings::Map& settings,
                                               size_t most_slots) {
  auto engine = std::make_shared<EngineState>();
  engine->warehouse = warehouse;
  engine->settings = starting_settings(warehouse, settings);
  const auto slots = static_cast<size_t>(engine->settings.integer("hq.task.slots"));
  engine->slots = std::min(slots > 0 ? slots : usable_cores(), most_slots);
  engine->memory = make_budget(engine->settings);
  return engine;
}

SessionState make_session_state(std::shared_ptr<const EngineState> engine, SessionOptions options) {
  if (!options.working_directory.empty() && !options.working_directory.starts_with('/')) {
    throw semantic_error(
        fmt::format("The working directory '{}' is not an absolute path", options.working_directory));
  }
  SessionState state{.id = random_name(),
                     .user = options.user.empty() ? process_user() : std::move(options.user),
                     .remote = options.remote,
                     .origin = std::move(options.origin),
                     .working_directory = std::move(options.working_directory),
                     .database = options.database.empty() ? "default" : to_lower(options.database),
                     .settings = engine->settings,
                     .variables = std::move(options.variables)};
  if (options.environment) {
    state.environment = std::make_shared<const Settings::Map>(std::move(*options.environment));
  }
  state.engine = std::move(engine);
  state.properties =
      system_properties(state.user, session_environment(state.environment.get()), state.working_directory);
  if (options.inherits_settings || options.remote) {
    state.apply(options.settings);
  } else {
    state.settings = starting_settings(state.engine->warehouse, options.settings);
  }
  state.first_settings = state.settings;
  return state;
}

void SessionState::apply(const Settings::Map& changes) {
  for (const auto& [name, value] : changes) {
    if (settings.find(name) != value) {
      change_setting(name, value, *this, *make_context("", 0));
    }
  }
}

std::string SessionState::statement_id(uint64_t number) const {
  return fmt::format("{}-{}", id, number);
}

void SessionState::add_plugin(const std::string& path) {
  if (path.find(',') != std::string::npos) {
    throw unsupported(fmt::format("A comma in the path of a plug-in, as in {},", path));
  }
  load_plugin(path);
  std::erase(plugins, path);
  plugins.push_back(path);
}

std::optional<std::string> SessionState::lookup(std::string_view name) const {
  const std::string_view space = name.substr(0, name.find(':') + 1);
  const std::string_view key = name.substr(space.size());
  if (space == "env:" || space == "system:" || (space == "hiveconf:" && is_secret_setting(key))) {
    require_administrator(*this, fmt::format("read {}", name));
  }
  if (space == "hiveconf:") {
    return settings.find(key);
  }
  if (space == "system:") {
    return find_in(properties, key);
  }
  if (space == "env:") {
    return find_in(session_environment(environment.get()), key);
  }
  return find_in(variables, space == "hivevar:" ? key : name);
}

SubstitutedText SessionState::substitute(std::string_view text) const {
  if (!settings.boolean("hive.variable.substitute")) {
    return {.text = std::string(text)};
  }
  return substitute_variables(
      text, [this](std::string_view name) { return lookup(name); },
      static_cast<int>(settings.integer("hive.variable.substitute.depth")));
}

void SessionState::warn_of_undefined(const SubstitutedText& substituted, Warnings& warnings) const {
  for (const UndefinedVariable& variable : substituted.undefined) {
    const size_t offset = substituted.text.find("${" + variable.name + "}");
    const SourceRange range{static_cast<uint32_t>(offset), static_cast<uint32_t>(variable.name.size() + 3)};
    warnings.add({.text = fmt::format("The variable ${{{}}} is not defined, and stays as text.{}",
                                      variable.name, hint_for_undefined(variable.name, *this)),
                  .position = offset == std::string::npos ? Position() : range});
  }
}

std::shared_ptr<StatementContext> SessionState::make_context(std::string text, uint64_t number) const {
  auto context = std::make_shared<StatementContext>();
  context->session_id = id;
  context->statement_id = statement_id(number);
  context->text = std::move(text);
  const std::string run_as = remote ? "" : settings.text(run_as_setting);
  context->user = run_as.empty() ? user : run_as;
  context->remote = remote || !run_as.empty();
  context->role = role;
  context->working_directory = working_directory;
  context->environment = environment;
  context->database = database;
  context->warehouse = engine->warehouse;
  context->settings = settings;
  for (const std::string& name : inert_settings) {
    context->settings.reset(name);
    if (const std::optional<std::string> value = engine->settings.find(name)) {
      context->settings.set(name, *value);
    }
  }
  if (!plugins.empty() || settings.find(added_plugins_setting)) {
    context->settings.set(added_plugins_setting, join(plugins, ","));
  }
  context->added_files = files;
  context->added_jars = jars;
  context->start_time = now();
  context->batch_rows = static_cast<size_t>(settings.integer("hq.batch.rows"));
  const auto slots = static_cast<size_t>(settings.integer("hq.task.slots"));
  context->slots = slots > 0 ? std::min(slots, engine->slots) : engine->slots;
  const auto own_limit = static_cast<size_t>(settings.integer("hq.memory.limit"));
  const size_t pool_limit = engine->memory->limit();
  context->memory = std::make_shared<MemoryBudget>(
      own_limit > 0 ? std::min(own_limit, pool_limit) : pool_limit, engine->memory);
  return context;
}

std::shared_ptr<const SessionState> CurrentState::get() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

void CurrentState::replace(SessionState state) {
  auto replacement = std::make_shared<const SessionState>(std::move(state));
  const std::scoped_lock lock(mutex_);
  state_ = std::move(replacement);
}

}  // namespace hq
