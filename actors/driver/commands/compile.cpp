#include <fmt/core.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>

#include "actors/driver/commands/command.hpp"
#include "actors/driver/host.hpp"
#include "actors/messages/location.hpp"
#include "core/ascii.hpp"
#include "core/plugins/plugin_library.hpp"
#include "core/process/piped_program.hpp"
#include "core/session_environment.hpp"
#include "core/words.hpp"
#include "serde/file_system.hpp"

// COMPILE `source` AS CPP NAMED name
namespace hq {
namespace {

struct Compilation {
  std::string source;
  std::string name;
};

Compilation parse_compilation(std::string_view text) {
  const size_t closing = text.rfind('`');
  const std::vector<std::string> words = split_words(text.substr(closing + 1));
  if (!text.starts_with('`') || closing == 0 || words.size() != 4 || !equals_ignoring_case(words[0], "as") ||
      !equals_ignoring_case(words[2], "named")) {
    throw parse_error("Expected COMPILE `source` AS CPP NAMED name", {});
  }
  if (!equals_ignoring_case(words[1], "cpp")) {
    throw semantic_error(
        fmt::format("COMPILE takes only CPP, not {}. Put a Java class in a jar, and ADD JAR", words[1]));
  }
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-';
  };
  if (!std::ranges::all_of(words[3], is_plain)) {
    throw parse_error(fmt::format("The name '{}' may have only letters, digits and _ . -", words[3]), {});
  }
  Compilation compilation{.name = words[3]};
  for (size_t at = 1; at < closing; at += text[at] == '`' ? 2 : 1) {
    compilation.source += text[at];
  }
  return compilation;
}

void run_compiler(const Compilation& compilation, const std::string& folder,
                  const StatementContext& context) {
  const Settings::Map environment = session_environment(context.environment.get());
  ProgramLaunch launch{.words = split_words(environment.contains("CXX") ? environment.at("CXX") : ""),
                       .folder = folder};
  if (launch.words.empty()) {
    launch.words = {"c++"};
  }
  std::ranges::move(split_words("-std=c++20 -O2 -shared -fPIC -fmax-errors=3 -I. -include hq/plugin.h "
                                "-x c++ source -o library"),
                    std::back_inserter(launch.words));
  launch.environment = environment_entries(environment);
  file_system_for(folder).make_folders(child_path(folder, "hq"));
  write_file(child_path(folder, "hq/plugin.h"), plugin_header());
  write_file(child_path(folder, "source"),
             fmt::format("#line 1 \"{}\"\n{}\n", compilation.name, compilation.source));

  PipedProgram compiler(std::move(launch));
  if (compiler.run_to_end([&] { context.throw_if_cancelled(); }) != 0) {
    throw execution_error(
        fmt::format("{} does not compile:\n{}", compilation.name, trim(compiler.error_output())));
  }
}

/// The library is named after its source, so it is built once, and never changes under a session that uses
/// it.
std::string built_library(const Compilation& compilation, const StatementContext& context) {
  const std::string whole = std::string(plugin_header()) + compilation.source;
  const std::string plugins = child_path(system_folder(context.warehouse), "plugins");
  std::string library = child_path(
      plugins, fmt::format("{}-{:016x}.so", compilation.name, XXH3_64bits(whole.data(), whole.size())));
  FileSystem& files = file_system_for(plugins);
  if (files.status(library)) {
    return library;
  }
  const std::string folder = child_path(plugins, ".building-" + context.statement_id);
  try {
    run_compiler(compilation, folder, context);
    files.reopen(child_path(folder, "library"))->sync();
    files.rename(child_path(folder, "library"), library);
  } catch (const Error&) {
    files.remove_tree(folder);
    throw;
  }
  files.remove_tree(folder);
  files.sync_folder(plugins);
  return library;
}

}  // namespace

Lines run_compile(std::string_view arguments, SessionState& session, const StatementContext& context) {
  session.add_plugin(built_library(parse_compilation(arguments), context));
  return {};
}

}  // namespace hq
