#include "core/jvm/installation.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/ascii.hpp"
#include "core/session_environment.hpp"
#include "core/time_zone.hpp"

namespace hq {
namespace {

namespace fs = std::filesystem;

constexpr JavaSource host_sources[] = {
#include "core/jvm/host_sources.inc"
};

/// Hive and Hadoop reach into these, which Java has closed since version 16.
constexpr std::string_view opened_packages[] = {"java.io",
                                                "java.lang",
                                                "java.lang.reflect",
                                                "java.math",
                                                "java.net",
                                                "java.nio",
                                                "java.text",
                                                "java.util",
                                                "java.util.concurrent",
                                                "sun.nio.ch",
                                                "java.util.concurrent.atomic"};

/// The settings, environment and working directory of a statement, which need not be this process's.
class JavaSettings {
 public:
  explicit JavaSettings(const StatementContext& context)
      : context_(context), variables_(session_environment(context.environment.get())) {}

  std::string text(std::string_view setting) const { return context_.settings.text(setting); }

  std::string variable(std::string_view name) const {
    const auto found = variables_.find(name);
    return found == variables_.end() ? "" : found->second;
  }

  std::string text_or_variable(std::string_view setting, std::string_view name) const {
    return text(setting).empty() ? variable(name) : text(setting);
  }

  /// Nothing stays nothing.
  std::string absolute(std::string_view path) const {
    return path.empty() ? "" : fs::absolute(fs::path(context_.working_directory) / path).string();
  }

  std::string hive_home() const { return absolute(text_or_variable("hq.java.hive.home", "HIVE_HOME")); }
  std::string java_home() const { return absolute(text_or_variable("hq.java.home", "JAVA_HOME")); }

  std::vector<std::string> environment() const {
    Settings::Map variables = variables_;
    // A shell changes these all the time, and each change would cost a JVM.
    for (const char* name : {"_", "OLDPWD", "PWD", "SHLVL"}) {
      variables.erase(name);
    }
    // Java takes the encoding of file names from the locale.
    variables["LC_CTYPE"] = "C.UTF-8";
    return environment_entries(variables);
  }

 private:
  const StatementContext& context_;
  Settings::Map variables_;
};

void add_jars_in(const fs::path& folder, std::vector<std::string>& jars) {
  const auto before = std::ssize(jars);
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".jar") {
      jars.push_back(entry.path());
    }
  }
  std::sort(jars.begin() + before, jars.end());
}

/// Java's own syntax, in which `folder/*` stands for the jars in a folder.
void add_class_path(std::string_view list, const JavaSettings& settings, std::vector<std::string>& jars) {
  for (const std::string_view entry : split(list, ':')) {
    if (entry.ends_with("/*")) {
      add_jars_in(settings.absolute(entry.substr(0, entry.size() - 1)), jars);
    } else if (!entry.empty()) {
      jars.push_back(settings.absolute(entry));
    }
  }
}

/// Moves the first jar whose name starts with one of these to the front.
bool bring_forward(std::vector<std::string>& jars, std::initializer_list<std::string_view> starts) {
  const auto found = std::ranges::find_if(jars, [&](const std::string& jar) {
    const std::string name = fs::path(jar).filename();
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
  });
  if (found == jars.end()) {
    return false;
  }
  std::rotate(jars.begin(), found, found + 1);
  return true;
}

/// hive-exec comes first, and Hadoop's main jar second.
std::vector<std::string> hive_class_path(const JavaSettings& settings) {
  std::vector<std::string> jars;
  const std::string home = settings.hive_home();
  if (!home.empty()) {
    add_jars_in(fs::path(home) / "lib", jars);
  }
  add_class_path(settings.text("hq.java.classpath"), settings, jars);
  if (const std::string hadoop = settings.absolute(settings.variable("HADOOP_HOME")); !hadoop.empty()) {
    for (const char* part : {"common", "common/lib", "mapreduce", "hdfs", "yarn"}) {
      add_jars_in(fs::path(hadoop) / "share/hadoop" / part, jars);
    }
  }
  const bool has_hadoop = bring_forward(jars, {"hadoop-client-api", "hadoop-common"});
  if (!bring_forward(jars, {"hive-exec"})) {
    throw semantic_error(fmt::format(
        "{}. Set HIVE_HOME or hq.java.hive.home to a Hive installation, or to a folder that "
        "hq-fetch-hive-jars has "
        "filled",
        home.empty() ? "Hive's jars are missing" : fmt::format("There is no hive-exec jar in {}/lib", home)));
  }
  if (!has_hadoop) {
    throw semantic_error("Hadoop's jars are missing. Set HADOOP_HOME, or list them in hq.java.classpath");
  }
  return jars;
}

fs::path find_java(const JavaSettings& settings) {
  const std::string home = settings.java_home();
  const std::string folders = home.empty() ? settings.variable("PATH") : home + "/bin";
  for (const std::string_view folder : split(folders, ':')) {
    if (const fs::path java = fs::path(folder) / "java"; !folder.empty() && access(java.c_str(), X_OK) == 0) {
      return fs::canonical(java);
    }
  }
  throw semantic_error(fmt::format(
      "There is no java {}. Install a JDK of version 8 to 21, or set JAVA_HOME or hq.java.home to one",
      home.empty() ? "on the PATH" : "in " + folders));
}

fs::path cache_folder(const StatementContext& context) {
  const JavaSettings settings(context);
  const std::string shared = settings.variable("XDG_CACHE_HOME");
  fs::path folder =
      (shared.empty() ? fs::path(settings.variable("HOME")) / ".cache" : fs::path(shared)) / "hq/java";
  std::error_code failed;
  if (folder.is_absolute()) {
    fs::create_directories(folder, failed);
  }
  if (!folder.is_absolute() || access(folder.c_str(), W_OK) != 0) {
    folder = fs::path(context.warehouse) / ".hq/java";
  }
  return folder;
}

void compile_part(const JavaPart& part, const fs::path& java, const std::vector<std::string>& jars,
                  const fs::path& folder, const StatementContext& context) {
  // Not `javac`, which some packages leave out although they have the compiler. Java 8 keeps that in
  // tools.jar.
  const std::string home = java.parent_path().parent_path();
  ProgramLaunch launch{
      .words = {java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp",
                fmt::format("{0}/lib/tools.jar:{0}/../lib/tools.jar", home), "com.sun.tools.javac.Main",
                "-nowarn", "-proc:none", "-Xmaxerrs", "3", "-d", ".", "-cp", join(jars, ":")},
      .environment = JavaSettings(context).environment(),
      .folder = folder};
  fs::create_directories(folder);
  for (const JavaSource& source : part.sources) {
    std::ofstream(folder / source.name) << source.text;
    launch.words.emplace_back(source.name);
  }
  PipedProgram compiler(std::move(launch));
  if (compiler.run_to_end([&] { context.throw_if_cancelled(); }) == 0) {
    return;
  }
  if (compiler.error_output().find("com.sun.tools.javac.Main") != std::string::npos) {
    throw semantic_error(fmt::format(
        "{} has no compiler, which hq needs once. Install a JDK, or set JAVA_HOME or hq.java.home to one",
        java.string()));
  }
  throw semantic_error(fmt::format("hq's Java {} does not compile with {}; it needs {}: {}", part.name,
                                   jars.front(), part.needs, trim(compiler.error_output())));
}

/// The folder is named after all that its classes depend on, so it never changes once it is there.
fs::path compiled_part(const JavaPart& part, const fs::path& java, const std::vector<std::string>& jars,
                       const StatementContext& context) {
  std::string inputs =
      fmt::format("{}:{}:{}", java.string(), fs::last_write_time(java).time_since_epoch().count(),
                  fs::path(jars.front()).filename().string());
  for (const JavaSource& source : part.sources) {
    inputs += source.text;
  }
  const fs::path cache = cache_folder(context);
  fs::path classes = cache / fmt::format("{}-{:016x}", part.name, std::hash<std::string>()(inputs));
  if (fs::exists(classes)) {
    return classes;
  }
  const fs::path building = cache / (".building-" + context.statement_id);
  std::error_code ignored;
  try {
    compile_part(part, java, jars, building, context);
  } catch (const Error&) {
    fs::remove_all(building, ignored);
    throw;
  }
  // This fails if another process was first.
  fs::rename(building, classes, ignored);
  fs::remove_all(building, ignored);
  return classes;
}

std::vector<std::string> java_options(const Settings& settings) {
  const std::string chosen = settings.text("hq.java.options");
  std::vector<std::string> options = {
      "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+DisplayVMOutputToStderr", "-XX:-UsePerfData",
      "-XX:-OmitStackTraceInFastThrow",   "-Djava.awt.headless=true",     "-Dfile.encoding=UTF-8"};
  for (const std::string_view package : opened_packages) {
    options.push_back(fmt::format("--add-opens=java.base/{}=ALL-UNNAMED", package));
  }
  if (const std::string zone = TimeZone::of_session(settings).name(); zone != "LOCAL") {
    options.push_back(
        fmt::format("-Duser.timezone={}{}", zone[0] == '+' || zone[0] == '-' ? "GMT" : "", zone));
  }
  bool names_collector = false;
  for (const std::string_view option : split(chosen, ' ')) {
    names_collector = names_collector || (option.starts_with("-XX:+Use") && option.ends_with("GC"));
    if (!option.empty()) {
      options.emplace_back(option);
    }
  }
  if (!names_collector) {
    options.emplace_back("-XX:+UseParallelGC");
  }
  return options;
}

}  // namespace

std::string host_identity(const StatementContext& context) {
  const JavaSettings settings(context);
  const std::string class_path = settings.text("hq.java.classpath");
  return join(std::vector{context.user, context.warehouse, settings.java_home(), settings.hive_home(),
                          class_path, settings.absolute(class_path.empty() ? "" : "."),
                          settings.text("hq.java.options"), settings.absolute(settings.text("hq.java.log")),
                          settings.text("hive.local.time.zone"), join(settings.environment(), "\n")},
              "\n");
}

ProgramLaunch plan_host(const std::string& folder, const StatementContext& context) {
  const JavaSettings settings(context);
  std::vector<std::string> jars = hive_class_path(settings);
  const fs::path java = find_java(settings);
  const std::string classes = compiled_part({"host", "Hive 3.1 or 2.3", host_sources}, java, jars, context);
  jars.insert(jars.begin(), classes);
  const std::string log = settings.absolute(settings.text("hq.java.log"));
  if (!log.empty() && !std::ofstream(log, std::ios::app)) {
    throw semantic_error(fmt::format("Cannot write to {}, which hq.java.log names", log));
  }
  ProgramLaunch launch{.words = java_options(context.settings), .environment = settings.environment()};
  launch.words.insert(launch.words.begin(), java);
  launch.words.insert(launch.words.end(),
                      {"-cp", classes, "hq.Boot", folder, log.empty() ? "/dev/null" : log, join(jars, ":")});
  return launch;
}

std::string java_program(const StatementContext& context) {
  return find_java(JavaSettings(context));
}

std::string compiled_java(const JavaPart& part, const std::vector<std::string>& jars,
                          const StatementContext& context) {
  return compiled_part(part, java_program(context), jars, context);
}

std::vector<std::string> session_jars(const StatementContext& context) {
  const JavaSettings settings(context);
  std::vector<std::string> jars = context.added_jars;
  const std::string auxiliary = settings.text_or_variable("hive.aux.jars.path", "HIVE_AUX_JARS_PATH");
  for (std::string_view entry : split(auxiliary, ',')) {
    entry = trim(entry);
    entry.remove_prefix(entry.starts_with("file://") ? 7 : 0);
    entry.remove_prefix(entry.starts_with("file:") ? 5 : 0);
    std::error_code missing;
    if (fs::is_directory(settings.absolute(entry), missing)) {
      add_jars_in(settings.absolute(entry), jars);
    } else if (entry.find("://") == std::string_view::npos) {
      add_class_path(entry, settings, jars);
    }
  }
  if (const std::string home = settings.hive_home(); !home.empty()) {
    add_jars_in(fs::path(home) / "auxlib", jars);
  }
  return jars;
}

}  // namespace hq
