#include "actors/tasks/script/program_launch.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "core/session_environment.hpp"

namespace hq {
namespace {

namespace fs = std::filesystem;

// Scripts are copied, so that they can be made executable and find each other beside themselves. Larger files
// are data, and a link does.
constexpr uintmax_t largest_copied_file = uintmax_t{1} << 20;
// Linux refuses to start a program with a variable of 128 KiB.
constexpr size_t longest_exported_value = 20 * 1024;

void place_resource(const fs::path& file, const fs::path& folder) {
  const fs::path target = folder / file.filename();
  fs::remove(target);
  if (fs::is_directory(file) || fs::file_size(file) > largest_copied_file) {
    fs::create_symlink(file, target);
    return;
  }
  fs::copy_file(file, target);
  fs::permissions(target, fs::perms::owner_exec, fs::perm_options::add);
}

std::vector<std::string> command_words(std::string_view command) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char c : command) {
    const bool is_quote = quote == 0 ? c == '\'' || c == '"' : c == quote;
    if (is_quote) {
      quote = quote == 0 ? c : '\0';
    }
    if (is_quote || (c == ' ' && quote == 0)) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

/// Hive hands a program the settings: `a.b` as `a_b`.
std::vector<std::string> environment_with(const Settings::Map& settings, const StatementContext& context) {
  Settings::Map variables = session_environment(context.environment.get());
  for (const auto& [setting, value] : settings) {
    std::string name = setting;
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    variables[name] = value.substr(0, longest_exported_value);
  }
  return environment_entries(variables);
}

}  // namespace

ResourceFolder::ResourceFolder(const std::vector<std::string>& files) {
  if (files.empty()) {
    return;
  }
  try {
    std::string pattern = fs::absolute(fs::temp_directory_path()) / "hq-script-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
      throw execution_error(fmt::format("Cannot make {}: {}", pattern, std::strerror(errno)));
    }
    path_ = pattern;
    for (const std::string& file : files) {
      place_resource(file, path_);
    }
  } catch (const fs::filesystem_error& problem) {
    remove();
    throw execution_error(fmt::format("Cannot provide the added file {}: {}", problem.path1().string(),
                                      problem.code().message()));
  }
}

void ResourceFolder::remove() noexcept {
  std::error_code ignored;
  if (!path_.empty()) {
    fs::remove_all(path_, ignored);
  }
}

ProgramLaunch plan_launch(const Script& script, const ResourceFolder& resources,
                          const StatementContext& context) {
  const std::string command = context.settings.text("hive.exec.script.wrapper") + " " + script.command;
  Settings::Map exported = context.settings.changed();
  exported[context.settings.text("hive.script.operator.id.env.var")] =
      fmt::format("SCR_{}", script.columns.front().id);
  ProgramLaunch launch{command_words(command), environment_with(exported, context),
                       resources.path().empty() ? context.working_directory : resources.path()};
  if (launch.words.empty()) {
    throw execution_error("The command after USING is empty");
  }
  std::string& program = launch.words.front();
  std::error_code ignored;
  // Hive looks in the working directory before PATH.
  if (program.find('/') == std::string::npos &&
      fs::is_regular_file(fs::path(launch.folder) / program, ignored)) {
    program.insert(0, "./");
  }
  return launch;
}

}  // namespace hq
