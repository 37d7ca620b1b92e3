#include "actors/tasks/cluster/spark_launch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "actors/messages/location.hpp"
#include "core/ascii.hpp"
#include "core/jvm/installation.hpp"
#include "core/own_files.hpp"
#include "core/secrets.hpp"
#include "core/session_environment.hpp"

namespace hq {
namespace {

namespace fs = std::filesystem;

constexpr JavaSource adapter_sources[] = {
#include "actors/tasks/cluster/adapter_sources.inc"
};

Settings::Map spark_settings(const StatementContext& context) {
  Settings::Map settings = context.settings.changed();
  std::erase_if(settings, [](const auto& setting) { return !setting.first.starts_with("spark."); });
  return settings;
}

std::string spark_home(const Settings::Map& environment, const StatementContext& context) {
  const auto variable = environment.find("SPARK_HOME");
  const std::string home = variable == environment.end() ? "" : variable->second;
  if (home.empty()) {
    throw execution_error("SPARK_HOME is not set. Set it to an installation of Spark 4");
  }
  std::string path = resolve_location(home, context.working_directory);
  if (!fs::exists(path + "/bin/spark-submit")) {
    throw execution_error(fmt::format("There is no bin/spark-submit in {}, which SPARK_HOME names", path));
  }
  return path;
}

/// spark-core comes first.
std::vector<std::string> spark_jars(const std::string& home) {
  std::vector<std::string> jars;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(home + "/jars", missing)) {
    if (entry.path().extension() == ".jar") {
      jars.insert(entry.path().filename().string().starts_with("spark-core_") ? jars.begin() : jars.end(),
                  entry.path());
    }
  }
  if (jars.empty()) {
    throw execution_error(fmt::format("There are no jars in {}/jars", home));
  }
  return jars;
}

void run_packer(std::vector<std::string> words, const Settings::Map& environment,
                const StatementContext& context) {
  PipedProgram packer({.words = std::move(words), .environment = environment_entries(environment)});
  if (packer.run_to_end([&] { context.throw_if_cancelled(); }) != 0) {
    throw execution_error(fmt::format("Cannot pack what Spark needs: {}", trim(packer.error_output())));
  }
}

}  // namespace

SparkLaunch::PrivateFolder::PrivateFolder() : path(fs::temp_directory_path() / "hq-spark-XXXXXX") {
  if (mkdtemp(path.data()) == nullptr) {
    throw execution_error(fmt::format("Cannot create {}: {}", path, std::generic_category().message(errno)));
  }
}

SparkLaunch::PrivateFolder::~PrivateFolder() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

SparkLaunch::SparkLaunch(const StatementContext& context) : settings_(spark_settings(context)) {
  const Settings::Map environment = session_environment(context.environment.get());
  const std::string home = spark_home(environment, context);
  const std::optional<fs::path> worker = find_own_file("hq-worker");
  if (!worker) {
    throw execution_error("hq-worker is missing from this installation of hq");
  }
  const std::string classes =
      compiled_java({"adapter", "Spark 4", adapter_sources}, spark_jars(home), context);
  const std::string jar = folder_.path + "/hq-adapter.jar";
  const std::string archive = folder_.path + "/hq-worker.tar";
  run_packer(
      {java_program(context), "--module", "jdk.jartool/sun.tools.jar.Main", "cf", jar, "-C", classes, "hq"},
      environment, context);
  run_packer({"tar", "--create", "--file", archive, "--directory", worker->parent_path(), "."}, environment,
             context);

  const std::string chosen_log = context.settings.text("hq.spark.log");
  log_ = chosen_log.empty() ? folder_.path + "/log" : resolve_location(chosen_log, context.working_directory);
  // Into a pipe that nobody reads between statements, Spark's log would stall it.
  program_ = {.words = {"/bin/sh", "-c", R"(exec "$@" 2>>"$0")", log_, home + "/bin/spark-submit", "--class",
                        "hq.spark.Adapter", "--deploy-mode", "client", "--name",
                        context.settings.find("spark.app.name").value_or("hq " + context.user)},
              .environment = environment_entries(environment),
              .folder = context.working_directory};
  for (const auto& [name, value] : settings_) {
    if (is_cluster_secret(name)) {
      secrets_.emplace(name, value);
    } else {
      program_.words.insert(program_.words.end(), {"--conf", fmt::format("{}={}", name, value)});
    }
  }
  program_.words.insert(program_.words.end(), {jar, archive});
}

bool SparkLaunch::is_like(const StatementContext& context) const {
  return settings_ == spark_settings(context);
}

std::string SparkLaunch::cause_in_log() const {
  constexpr std::streamoff tail_bytes = 64 << 10;
  std::ifstream log(log_, std::ios::ate);
  log.seekg(std::max<std::streamoff>(0, log.tellg() - tail_bytes));
  std::string cause;
  for (std::string line; std::getline(log, line);) {
    const auto has = [&](std::string_view word) { return line.find(word) != std::string::npos; };
    if (!line.starts_with('\t') && (has("ERROR") || has("Error") || has("Exception") || has("Reason"))) {
      cause = line;
    }
  }
  return without_secrets(cause.empty() ? "set hq.spark.log to keep its log" : cause);
}

std::string SparkLaunch::without_secrets(std::string text) const {
  for (const auto& [name, value] : secrets_) {
    for (size_t at = text.find(value); !value.empty() && at != std::string::npos;
         at = text.find(value, at + 3)) {
      text.replace(at, value.size(), "***");
    }
  }
  return text;
}

}  // namespace hq
