#include <fmt/core.h>

#include <algorithm>

#include "actors/driver/commands/command.hpp"
#include "actors/messages/location.hpp"
#include "core/ascii.hpp"
#include "core/plugins/plugin_library.hpp"
#include "core/words.hpp"
#include "serde/file_system.hpp"

// `add`, `list` and `delete`.
namespace hq {
namespace {

enum class ResourceKind : uint8_t { file, jar, plugin };

struct ResourceRequest {
  ResourceKind kind = ResourceKind::file;
  /// Absolute, but for the URIs of jars that are not local, which stay as written.
  std::vector<std::string> paths;

  bool is_java(std::string_view path) const { return kind == ResourceKind::jar && !is_plugin_path(path); }
  bool names(const std::string& path) const { return paths.empty() || std::ranges::count(paths, path) > 0; }

  /// Plug-ins count as jars too.
  std::vector<std::vector<std::string>*> lists_in(SessionState& session) const {
    if (kind == ResourceKind::jar) {
      return {&session.jars, &session.plugins};
    }
    return {kind == ResourceKind::file ? &session.files : &session.plugins};
  }
};

ResourceKind parse_resource_kind(std::string_view command, std::string_view word) {
  const std::string kind = to_lower(word.substr(0, word.size() - (to_lower(word).ends_with('s') ? 1 : 0)));
  if (kind == "archive") {
    throw unsupported(fmt::format("{} ARCHIVE", command));
  }
  if (kind == "file" || kind == "jar") {
    return kind == "file" ? ResourceKind::file : ResourceKind::jar;
  }
  if (kind != "plugin") {
    throw parse_error(fmt::format("Expected FILE, JAR or PLUGIN after {}, not '{}'", command, word), {});
  }
  return ResourceKind::plugin;
}

ResourceRequest parse_request(std::string_view command, std::string_view arguments,
                              const SessionState& session) {
  const auto [word, paths] = first_word(arguments);
  ResourceRequest request{parse_resource_kind(command, word), split_words(paths)};
  for (std::string& path : request.paths) {
    if (!request.is_java(path) || path.find("://") == std::string::npos || path.starts_with("file:")) {
      path = resolve_location(path, session.working_directory);
    }
  }
  return request;
}

void add_once(std::vector<std::string>& list, const std::string& path) {
  if (std::ranges::count(list, path) == 0) {
    list.push_back(path);
  }
}

/// Many jobs add a jar only for a class that hq has built in, so one that is out of reach need not stop them.
void check_jar(const std::string& path, const StatementContext& context) {
  if (path.find(',') != std::string::npos) {
    throw unsupported(fmt::format("A comma in the path of a jar, as in {},", path));
  }
  const bool is_local = path.starts_with('/');
  if (is_local && file_system_for(path).status(path)) {
    return;
  }
  const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  const bool may_be_built_in =
      name.starts_with("hive-hcatalog") || name.starts_with("hive-contrib") || name.starts_with("json-serde");
  if (is_local && !may_be_built_in) {
    throw semantic_error(fmt::format("The jar {} does not exist. Name a copy on this machine", path));
  }
  context.warnings.add({.text = fmt::format("{} is not loaded: it {}", path,
                                            is_local ? "does not exist" : "is not a local file")});
}

}  // namespace

Lines run_add(std::string_view arguments, SessionState& session, const StatementContext& context) {
  const ResourceRequest request = parse_request("ADD", arguments, session);
  if (request.paths.empty()) {
    throw parse_error("ADD needs a path", {});
  }
  for (const std::string& path : request.paths) {
    if (request.is_java(path)) {
      check_jar(path, context);
      add_once(session.jars, path);
    } else if (!path.starts_with('/')) {
      throw unsupported(fmt::format("Adding {}, which is not a local file,", path));
    } else if (request.kind != ResourceKind::file) {
      session.add_plugin(path);
    } else if (file_system_for(path).status(path)) {
      add_once(session.files, path);
    } else {
      throw execution_error(fmt::format("{} does not exist", path));
    }
  }
  return {};
}

Lines run_list(std::string_view arguments, SessionState& session, const StatementContext& /*context*/) {
  const ResourceRequest request = parse_request("LIST", arguments, session);
  Lines listed;
  for (const auto* list : request.lists_in(session)) {
    std::ranges::copy_if(*list, std::back_inserter(listed),
                         [&](const std::string& path) { return request.names(path); });
  }
  return listed;
}

Lines run_delete(std::string_view arguments, SessionState& session, const StatementContext& /*context*/) {
  const ResourceRequest request = parse_request("DELETE", arguments, session);
  for (auto* list : request.lists_in(session)) {
    std::erase_if(*list, [&](const std::string& path) { return request.names(path); });
  }
  return {};
}

}  // namespace hq
