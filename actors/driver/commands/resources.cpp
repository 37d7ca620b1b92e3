#include <fmt/core.h>

#include <algorithm>

#include "actors/driver/commands/command.hpp"
#include "actors/driver/words.hpp"
#include "actors/messages/location.hpp"
#include "core/ascii.hpp"
#include "serde/file_system.hpp"

// `add`, `list` and `delete`.
namespace hq {
namespace {

struct ResourceRequest {
  bool is_jar = false;
  /// Absolute for files. Jars are only remembered, so they stay as written.
  std::vector<std::string> paths;

  std::vector<std::string>& list_in(SessionState& session) const {
    return is_jar ? session.jars : session.files;
  }
};

ResourceRequest parse_request(std::string_view command, std::string_view arguments) {
  const auto [word, paths] = first_word(arguments);
  const std::string kind = to_lower(word);
  if (kind == "archive" || kind == "archives") {
    throw unsupported(fmt::format("{} ARCHIVE", to_upper(command)));
  }
  ResourceRequest request{.is_jar = kind == "jar" || kind == "jars", .paths = split_words(paths)};
  if (!request.is_jar && kind != "file" && kind != "files") {
    throw parse_error(fmt::format("Expected FILE or JAR after {}, not '{}'", to_upper(command), word), {});
  }
  if (!request.is_jar) {
    std::ranges::transform(request.paths, request.paths.begin(),
                           [](const std::string& path) { return resolve_location(path); });
  }
  return request;
}

}  // namespace

Lines run_add(std::string_view arguments, SessionState& session, const StatementContext& context) {
  const ResourceRequest request = parse_request("add", arguments);
  if (request.paths.empty()) {
    throw parse_error("ADD needs a path", {});
  }
  std::vector<std::string>& added = request.list_in(session);
  for (const std::string& path : request.paths) {
    if (request.is_jar) {
      context.warnings.add({.text = fmt::format("{} is not loaded: hq runs no Java, so only its built-in "
                                                "functions and SerDes are available",
                                                path)});
    } else if (!file_system_for(path).status(path)) {
      throw execution_error(fmt::format("{} does not exist", path));
    }
    if (std::ranges::find(added, path) == added.end()) {
      added.push_back(path);
    }
  }
  return {};
}

Lines run_list(std::string_view arguments, SessionState& session, const StatementContext& /*context*/) {
  const ResourceRequest request = parse_request("list", arguments);
  Lines listed = request.list_in(session);
  if (!request.paths.empty()) {
    std::erase_if(listed,
                  [&](const std::string& path) { return std::ranges::count(request.paths, path) == 0; });
  }
  return listed;
}

Lines run_delete(std::string_view arguments, SessionState& session, const StatementContext& /*context*/) {
  const ResourceRequest request = parse_request("delete", arguments);
  std::erase_if(request.list_in(session), [&](const std::string& path) {
    return request.paths.empty() || std::ranges::count(request.paths, path) > 0;
  });
  return {};
}

}  // namespace hq
