// Writes the manual's pages of settings and functions from their declarations, or checks that they are
// current.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "core/ascii.hpp"
#include "core/functions/registry.hpp"
#include "core/settings.hpp"

namespace hq {
namespace {

constexpr std::string_view notice =
    "<!-- Generated from the declarations by `build/tools/reference/write_reference docs`. -->\n\n";

std::string table_cell(std::string_view text) {
  std::string cell;
  for (const char c : text) {
    if (c == '|') {
      cell += '\\';
    }
    cell += c == '\n' ? ' ' : c;
  }
  return cell;
}

std::string code_cell(std::string_view text) {
  return text.empty() ? "" : fmt::format("`{}`", table_cell(text));
}

std::string_view type_name(SettingType type) {
  switch (type) {
    case SettingType::boolean:
      return "boolean";
    case SettingType::integer:
      return "integer";
    case SettingType::size:
      return "size";
    case SettingType::text:
      break;
  }
  return "text";
}

std::string settings_page() {
  std::vector<SettingDeclaration> settings(declared_settings().begin(), declared_settings().end());
  std::ranges::sort(settings, {}, &SettingDeclaration::name);
  std::string page = fmt::format(
      "# Settings\n\n{}"
      "Change a setting with `set NAME=VALUE`, with `--hiveconf NAME=VALUE` or in `hive-site.xml`. A size is "
      "a\n"
      "number of bytes, with an optional unit: `64mb`. Any name that is not listed here, such as those that "
      "tune\n"
      "Hadoop and Tez, is accepted and has no effect.\n\n"
      "| name | type | default | meaning |\n| --- | --- | --- | --- |\n",
      notice);
  for (const SettingDeclaration& setting : settings) {
    page += fmt::format("| `{}` | {} | {} | {} |\n", setting.name, type_name(setting.type),
                        code_cell(setting.default_value), table_cell(setting.description));
  }
  return page;
}

std::string_view section_of(const FunctionRegistry& registry, const std::string& name) {
  if (registry.scalar(name) != nullptr) {
    const bool is_word = name.front() >= 'a' && name.front() <= 'z';
    return is_word ? "Scalar functions" : "Operators";
  }
  if (registry.aggregate(name) != nullptr) {
    return "Aggregate functions";
  }
  return registry.window(name) != nullptr ? "Window functions" : "Table functions";
}

std::string function_row(const FunctionInfo& info) {
  std::vector<std::string> names;
  for (const std::string& name : info.names) {
    if (!name.starts_with('$')) {
      names.push_back(code_cell(name));
    }
  }
  return fmt::format("| {} | {} | {} |\n", join(names, ", "), code_cell(info.usage),
                     table_cell(info.description));
}

std::string functions_page() {
  const FunctionRegistry& registry = builtin_functions();
  std::string page = fmt::format(
      "# Functions\n\n{}`SHOW FUNCTIONS` lists these names, and `DESCRIBE FUNCTION NAME` prints one entry.\n",
      notice);
  std::set<const FunctionInfo*> written;
  for (const std::string_view section :
       {"Operators", "Scalar functions", "Aggregate functions", "Window functions", "Table functions"}) {
    page += fmt::format("\n## {}\n\n| names | usage | meaning |\n| --- | --- | --- |\n", section);
    for (const std::string& name : registry.names()) {
      if (section_of(registry, name) == section && written.insert(registry.info(name)).second) {
        page += function_row(*registry.info(name));
      }
    }
  }
  return page;
}

bool write_page(const std::string& path, const std::string& page) {
  if (!(std::ofstream(path) << page << std::flush)) {
    fmt::print(stderr, "Cannot write {}\n", path);
    return false;
  }
  return true;
}

bool check_page(const std::string& path, const std::string& page) {
  std::ostringstream present;
  present << std::ifstream(path).rdbuf();
  if (present.str() != page) {
    fmt::print(stderr, "{} is out of date: run build/tools/reference/write_reference docs\n", path);
    return false;
  }
  return true;
}

}  // namespace
}  // namespace hq

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool only_checks = !arguments.empty() && arguments.front() == "--check";
  if (arguments.size() != (only_checks ? 2 : 1)) {
    fmt::print(stderr, "usage: write_reference [--check] FOLDER\n");
    return EXIT_FAILURE;
  }
  const auto act = only_checks ? hq::check_page : hq::write_page;
  const bool has_settings = act(arguments.back() + "/settings.md", hq::settings_page());
  const bool has_functions = act(arguments.back() + "/functions.md", hq::functions_page());
  return has_settings && has_functions ? EXIT_SUCCESS : EXIT_FAILURE;
}
