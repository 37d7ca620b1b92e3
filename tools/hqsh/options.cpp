#include "tools/hqsh/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cxxopts.hpp>
#include <stdexcept>

#include "core/ascii.hpp"
#include "hq/engine.hpp"

namespace hq {
namespace {

cxxopts::Options declare_options() {
  constexpr size_t help_width = 100;
  cxxopts::Options options("hqsh", "Runs HiveQL from -e, from -f, from standard input or at a prompt.");
  const auto text = [] { return cxxopts::value<std::string>(); };
  auto add = options.set_width(help_width).add_options();
  add("e", "Run these statements", text(), "TEXT");
  add("f", "Run the statements of a file", text(), "FILE");
  add("i", "Run this file first, instead of ~/.hiverc", text(), "FILE");
  add("d,define", "Set a variable, for ${NAME}", text(), "NAME=VALUE");
  add("hivevar", "The same as --define", text(), "NAME=VALUE");
  add("hiveconf", "Change a setting", text(), "NAME=VALUE");
  add("database", "Start in this database", text(), "NAME");
  add("warehouse", "Where tables are kept (default: ~/.local/share/hq/warehouse)", text(), "DIR");
  add("no-daemon", "Run the statements here, even if an hqd serves the warehouse");
  add("u", "Run the statements in an hqd, at jdbc:hive2://HOST:PORT/DATABASE", text(), "URL");
  add("n", "The user for -u (default: hq)", text(), "USER");
  add("p", "The password for -u", text(), "PASSWORD");
  add("w,password-file", "Read the password for -u from this file", text(), "FILE");
  add("outputformat", "tsv, csv, json or table (default: table at the prompt, else tsv)", text(), "FORMAT");
  add("S,silent", "Print only rows, errors and warnings");
  add("v,verbose", "Print each statement before running it");
  add("service", "Accepted for scripts that call `hive --service cli`", text(), "cli");
  add("h,help", "Print this help");
  add("version", "Print the version");
  return options;
}

/// Hive also takes its long options with one dash, and its short ones with the value attached.
std::vector<std::string> usual_spelling(std::span<const char* const> arguments) {
  constexpr std::array<std::string_view, 5> long_options = {"-hiveconf", "-hivevar", "-define", "-database",
                                                            "-help"};
  std::vector<std::string> words;
  for (const std::string_view argument : arguments) {
    if (std::ranges::find(long_options, argument) != long_options.end()) {
      words.push_back(fmt::format("-{}", argument));
    } else if (argument.size() > 2 && argument[0] == '-' &&
               std::string_view("defiunpw").find(argument[1]) != std::string_view::npos) {
      words.emplace_back(argument.substr(0, 2));
      words.emplace_back(argument.substr(2));
    } else {
      words.emplace_back(argument == "-H" ? "-h" : argument);
    }
  }
  return words;
}

void assign(NamedValues& map, const std::string& option, std::string_view assignment) {
  const size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    throw std::invalid_argument(fmt::format("--{} takes NAME=VALUE, not '{}'", option, assignment));
  }
  map.insert_or_assign(std::string(assignment.substr(0, equals)), assignment.substr(equals + 1));
}

OutputFormat parse_format(std::string_view name) {
  const std::string format = to_lower(name);
  if (format == "tsv" || format == "tsv2") {
    return OutputFormat::tsv;
  }
  if (format == "csv" || format == "csv2") {
    return OutputFormat::csv;
  }
  if (format == "json") {
    return OutputFormat::json;
  }
  if (format == "table") {
    return OutputFormat::table;
  }
  throw std::invalid_argument(fmt::format("--outputformat takes tsv, csv, json or table, not '{}'", name));
}

void take(Options& options, const std::string& name, const std::string& value) {
  if (name == "e") {
    options.scripts.push_back(value);
  } else if (name == "f") {
    if (options.file) {
      throw std::invalid_argument("-f can be given only once");
    }
    options.file = value;
  } else if (name == "i") {
    options.init_files.push_back(value);
  } else if (name == "define" || name == "hivevar") {
    assign(options.variables, name, value);
  } else if (name == "hiveconf") {
    assign(options.settings, name, value);
  } else if (name == "database") {
    options.database = value;
  } else if (name == "warehouse") {
    if (value.empty()) {
      throw std::invalid_argument("--warehouse is empty");
    }
    options.warehouse = value;
  } else if (name == "no-daemon") {
    options.without_daemon = true;
  } else if (name == "u") {
    options.url = value;
  } else if (name == "n") {
    options.user = value;
  } else if (name == "p") {
    options.password = value;
  } else if (name == "password-file") {
    options.password_file = value;
  } else if (name == "outputformat") {
    options.format = parse_format(value);
  } else if (name == "service" && value != "cli") {
    throw std::invalid_argument(fmt::format("The only service is cli, not '{}'", value));
  }
}

Options options_of(const cxxopts::Options& declared, const cxxopts::ParseResult& parsed) {
  if (parsed.count("help") > 0) {
    return {.answer = declared.help()};
  }
  if (parsed.count("version") > 0) {
    return {.answer = fmt::format("hq {}\n", version())};
  }
  if (!parsed.unmatched().empty()) {
    throw std::invalid_argument(fmt::format(
        "Unexpected '{}': a script file goes after -f, statements after -e", parsed.unmatched()[0]));
  }
  Options options{.silent = parsed["silent"].as<bool>(), .verbose = parsed["verbose"].as<bool>()};
  for (const cxxopts::KeyValue& argument : parsed.arguments()) {
    take(options, argument.key(), argument.value());
  }
  if (options.file && !options.scripts.empty()) {
    throw std::invalid_argument("-e and -f cannot be given together");
  }
  if (options.url && (options.warehouse || options.without_daemon)) {
    throw std::invalid_argument("-u and --warehouse or --no-daemon cannot be given together");
  }
  if (!options.url && (options.user || options.password || options.password_file)) {
    throw std::invalid_argument("-n, -p and -w need -u");
  }
  return options;
}

}  // namespace

Options parse_options(int argc, const char* const* argv) {
  const std::vector<std::string> words = usual_spelling({argv, static_cast<size_t>(argc)});
  std::vector<const char*> pointers(words.size());
  std::ranges::transform(words, pointers.begin(), &std::string::c_str);
  cxxopts::Options declared = declare_options();
  try {
    return options_of(declared, declared.parse(static_cast<int>(pointers.size()), pointers.data()));
  } catch (const cxxopts::exceptions::exception& problem) {
    throw std::invalid_argument(problem.what());
  }
}

}  // namespace hq
