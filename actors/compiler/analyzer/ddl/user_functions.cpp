#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/location.hpp"
#include "core/plugins/plugin_functions.hpp"
#include "core/spelling.hpp"
#include "parser/parser.hpp"

namespace hq {
namespace {

constexpr size_t longest_function_name = 128;

UserFunction named_function(const ast::TableName& name, bool temporary, const DdlAnalysis& analysis) {
  if (temporary && !name.database.empty()) {
    throw semantic_error("A temporary function belongs to no database", name.range);
  }
  const std::string& database = name.database.empty() ? analysis.context.database : name.database;
  return {.database = temporary ? "" : database, .name = name.name};
}

/// Those after USING, then the session's.
std::vector<std::string> plugins_to_search(const ast::CreateFunction& create, const DdlAnalysis& analysis) {
  std::vector<std::string> paths;
  for (const ast::FunctionResource& resource : create.resources) {
    if (resource.kind != "jar") {
      throw unsupported("A function's FILE or ARCHIVE", create.name.range);
    }
    if (is_plugin_path(resource.path)) {
      paths.push_back(resolve_location(resource.path, analysis.context.working_directory));
    }
  }
  std::ranges::copy(added_plugins(analysis.context.settings), std::back_inserter(paths));
  return paths;
}

std::string plugin_that_has(const ast::CreateFunction& create, const DdlAnalysis& analysis) {
  std::vector<std::string> offered;
  for (const std::string& path : plugins_to_search(create, analysis)) {
    const PluginLibrary& library = load_plugin(path);
    if (const hq_function* function = library.function(create.class_name)) {
      register_plugin_function(library, *function, parse_type);
      return path;
    }
    for (const hq_function& function : std::span(library.entry->functions, library.entry->function_count)) {
      offered.emplace_back(function.name);
    }
  }
  const std::string nearest = did_you_mean(create.class_name, offered);
  throw semantic_error(
      fmt::format(
          "No plug-in of this session has the function '{}'.{}", create.class_name,
          nearest.empty() ? " hq cannot load Java classes; ADD PLUGIN loads a shared library" : nearest),
      create.name.range);
}

}  // namespace

StatementPlan plan_ddl(const ast::CreateFunction& create, const DdlAnalysis& analysis) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (create.name.name.size() > longest_function_name || !std::ranges::all_of(create.name.name, is_plain)) {
    throw semantic_error(
        fmt::format("Invalid function name '{}': use up to {} letters, digits and underscores",
                    create.name.name, longest_function_name),
        create.name.range);
  }
  UserFunction function = named_function(create.name, create.temporary, analysis);
  function.implementation = create.class_name;
  function.plugin = plugin_that_has(create, analysis);
  return ddl_plan(ddl::CreateFunction{std::move(function)});
}

StatementPlan plan_ddl(const ast::DropFunction& drop, const DdlAnalysis& analysis) {
  const UserFunction function = named_function(drop.name, drop.temporary, analysis);
  const std::vector<UserFunction> functions = analysis.catalog.ask({request::Functions{}})->functions;
  if (std::ranges::count(functions, function.full_name(), &UserFunction::full_name) > 0) {
    return ddl_plan(ddl::DropFunction{function});
  }
  const auto is_named = [&](const MacroPtr& macro) { return macro->name == function.name; };
  if (drop.temporary && std::ranges::any_of(analysis.catalog.macros(), is_named)) {
    return ddl_plan(ddl::SetMacro{function.name});
  }
  if (drop.name.database.empty() && builtin_functions().info(function.name) != nullptr) {
    throw semantic_error(ddl_error::drop_builtin_function,
                         "Cannot drop the built-in function " + function.name, drop.name.range);
  }
  if (!analysis.ignores_missing(drop.if_exists)) {
    throw semantic_error(ErrorCode::invalid_function, "Invalid function " + function.name, drop.name.range);
  }
  return {};
}

}  // namespace hq
