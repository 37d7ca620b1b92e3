#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/location.hpp"
#include "core/jvm/java_functions.hpp"
#include "core/plugins/plugin_functions.hpp"
#include "core/spelling.hpp"
#include "parser/parser.hpp"
#include "serde/file_system.hpp"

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
    if (resource.kind == "archive") {
      throw unsupported("A function's ARCHIVE", create.name.range);
    }
    if (resource.kind == "jar" && is_plugin_path(resource.path)) {
      paths.push_back(resolve_location(resource.path, analysis.context.working_directory));
    }
  }
  std::ranges::copy(added_plugins(analysis.context.settings), std::back_inserter(paths));
  return paths;
}

/// Empty if the function is to be a Java class.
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
  const auto is_java = [](const ast::FunctionResource& resource) { return !is_plugin_path(resource.path); };
  const std::string nearest = did_you_mean(create.class_name, offered);
  const bool has_jars =
      !analysis.context.added_jars.empty() || std::ranges::any_of(create.resources, is_java);
  if (has_jars || (nearest.empty() && create.class_name.find('.') != std::string::npos)) {
    return "";
  }
  throw semantic_error(
      fmt::format("No plug-in of this session has the function '{}'.{}", create.class_name,
                  nearest.empty() ? " ADD PLUGIN loads a shared library, and ADD JAR Java classes" : nearest),
      create.name.range);
}

std::string existing_resource(const ast::FunctionResource& resource, const StatementContext& context) {
  const bool is_remote =
      resource.path.find("://") != std::string::npos && !resource.path.starts_with("file:");
  std::string path = is_remote ? resource.path : resolve_location(resource.path, context.working_directory);
  if (is_remote || !file_system_for(path).status(path)) {
    throw semantic_error(fmt::format("The {} {} {}. Name a copy on this machine", resource.kind, path,
                                     is_remote ? "is not a local file" : "does not exist"));
  }
  return path;
}

/// Its own, then the session's. As in Hive, those include the jars of temporary functions.
void note_java_resources(const ast::CreateFunction& create, UserFunction& function,
                         const DdlAnalysis& analysis) {
  const auto add = [](std::vector<std::string>& list, std::span<const std::string> paths) {
    std::ranges::copy_if(paths, std::back_inserter(list),
                         [&](const std::string& path) { return std::ranges::count(list, path) == 0; });
  };
  for (const ast::FunctionResource& resource : create.resources) {
    (resource.kind == "jar" ? function.jars : function.files)
        .push_back(existing_resource(resource, analysis.context));
  }
  add(function.jars, analysis.context.added_jars);
  const auto reply = analysis.catalog.ask({request::Functions{}});
  for (const UserFunction& other : reply->functions) {
    if (other.database.empty() && create.resources.empty()) {
      add(function.jars, other.jars);
    }
  }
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
  if (function.plugin.empty() && builtin_for_class(create.class_name, analysis.context.settings).empty()) {
    try {
      note_java_resources(create, function, analysis);
      register_java_function({function.implementation, function.jars, function.files}, analysis.context);
    } catch (const Error& error) {
      throw error.at(create.name.range);
    }
  } else if (std::ranges::count(create.resources, "file", &ast::FunctionResource::kind) > 0 &&
             !function.plugin.empty()) {
    throw unsupported("A FILE for a plug-in's function", create.name.range);
  }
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
