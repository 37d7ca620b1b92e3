#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "hq/engine.hpp"
#include "tools/hqsh/console.hpp"
#include "tools/hqsh/options.hpp"
#include "tools/hqsh/prompt.hpp"
#include "tools/hqsh/remote/login.hpp"
#include "tools/hqsh/remote/remote_connection.hpp"
#include "tools/hqsh/shell.hpp"
#include "tools/hqsh/signals.hpp"

namespace hq {
namespace {

constexpr int usage_status = 2;

/// `name` inside the folder that an environment variable names, if it names one.
std::optional<std::string> path_under(const char* variable, std::string_view name) {
  const char* folder = std::getenv(variable);
  return folder == nullptr || *folder == '\0' ? std::nullopt
                                              : std::optional(fmt::format("{}/{}", folder, name));
}

std::string default_warehouse(const NamedValues& settings) {
  if (const auto found = settings.find("hive.metastore.warehouse.dir"); found != settings.end()) {
    return found->second;
  }
  for (const auto& path :
       {path_under("XDG_DATA_HOME", "hq/warehouse"), path_under("HOME", ".local/share/hq/warehouse")}) {
    if (path) {
      return *path;
    }
  }
  throw Error(ErrorKind::execution,
              "HOME is not set, so there is no default warehouse: give --warehouse DIR");
}

EngineOptions engine_options(const Options& options) {
  NamedValues settings = options.settings;
  if (const auto site_file = path_under("HIVE_CONF_DIR", "hive-site.xml")) {
    settings.merge(read_site_file(*site_file));
  }
  return {.warehouse = options.warehouse ? *options.warehouse : default_warehouse(settings),
          .settings = settings};
}

std::unique_ptr<Connection> open_connection(const Options& options) {
  const bool with_json = options.format == OutputFormat::json;
  if (options.url) {
    return connect_remotely(link_by_url(url_with_login(options)), with_json);
  }
  const EngineOptions engine = engine_options(options);
  if (auto link = options.without_daemon
                      ? nullptr
                      : link_by_socket(engine.warehouse, engine.settings, options.variables)) {
    return connect_remotely(std::move(link), with_json);
  }
  return connect_locally(Engine(engine).open_session({.variables = options.variables}));
}

std::vector<std::string> init_files(const Options& options) {
  if (!options.init_files.empty()) {
    return options.init_files;
  }
  std::vector<std::string> files;
  for (const auto& path : {path_under("HIVE_CONF_DIR", ".hiverc"), path_under("HOME", ".hiverc")}) {
    if (path && access(path->c_str(), F_OK) == 0) {
      files.push_back(*path);
    }
  }
  return files;
}

/// Runs `--database` and the init files, silently as Hive does.
Ending prepare(Connection& session, const Options& options) {
  Shell shell(session, {.silent = true});
  if (options.database) {
    std::string name;
    for (const char c : *options.database) {
      name.append(c == '`' ? 2 : 1, c);
    }
    if (shell.run({.name = "--database", .text = fmt::format("use `{}`", name)}) != Ending::success) {
      return Ending::failure;
    }
  }
  for (const std::string& file : init_files(options)) {
    if (const Ending ending = shell.run_file(file); !goes_on(ending)) {
      return ending;
    }
  }
  return Ending::success;
}

Ending run_input(Connection& session, const Options& options) {
  const bool is_interactive = !options.file && options.scripts.empty() && isatty(STDIN_FILENO) == 1;
  const bool shows_tables = is_interactive && isatty(STDOUT_FILENO) == 1;
  Shell shell(session,
              {.format = options.format.value_or(shows_tables ? OutputFormat::table : OutputFormat::tsv),
               .silent = options.silent,
               .verbose = options.verbose});
  if (is_interactive) {
    run_prompt(shell, path_under("HOME", ".hq_history"));
    return Ending::quit;
  }
  if (options.file) {
    return shell.run_file(*options.file);
  }
  Ending ending = options.scripts.empty() ? shell.run_standard_input() : Ending::success;
  for (size_t i = 0; i < options.scripts.size() && goes_on(ending); ++i) {
    ending = shell.run({.name = "-e", .text = options.scripts[i]});
  }
  return ending;
}

bool run(const Options& options) {
  if (options.answer) {
    print_output(*options.answer);
    return true;
  }
  reserve_standard_streams();
  catch_signals();
  allow_mapped_reads();
  const std::unique_ptr<Connection> session = open_connection(options);
  Ending ending = prepare(*session, options);
  if (goes_on(ending)) {
    ending = run_input(*session, options);
  }
  return ending == Ending::success || ending == Ending::quit;
}

}  // namespace
}  // namespace hq

int main(int argc, char** argv) {
  bool succeeded = false;
  try {
    succeeded = hq::run(hq::parse_options(argc, argv));
  } catch (const hq::Error& error) {
    hq::report(error);
  } catch (const std::invalid_argument& problem) {
    hq::print_message(fmt::format("hqsh: {}\nTry 'hqsh --help'.\n", problem.what()));
    return hq::usage_status;
  } catch (const std::exception& problem) {
    hq::report(hq::Error(hq::ErrorKind::internal, problem.what()));
  } catch (const hq::OutputClosed&) {
    return hq::exit_status_for(SIGPIPE);
  }
  if (hq::stop_signal() != 0) {
    return hq::exit_status_for(hq::stop_signal());
  }
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
