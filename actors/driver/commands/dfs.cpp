#include "actors/driver/commands/dfs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/driver/commands/command.hpp"
#include "actors/messages/location.hpp"
#include "core/ascii.hpp"
#include "core/spelling.hpp"
#include "core/words.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

struct Subcommand {
  std::string_view name;
  DfsAction* action;
  /// Separated by spaces.
  std::string_view flags;
  size_t fewest_paths;
  std::string_view implied_flag;
};

constexpr std::array<Subcommand, 21> subcommands = {{
    {"-cat", dfs_cat, "", 1},
    {"-chmod", dfs_change_mode, "-R", 1},
    {"-copyFromLocal", dfs_copy, "-f", 2},
    {"-copyToLocal", dfs_copy, "-f", 2},
    {"-count", dfs_count, "-h", 1},
    {"-cp", dfs_copy, "-f", 2},
    {"-du", dfs_usage, "-s -h", 1},
    {"-get", dfs_copy, "-f", 2},
    {"-getmerge", dfs_merge, "", 2},
    {"-ls", dfs_list, "-R -d -C -h", 1},
    {"-lsr", dfs_list, "", 1, "-R"},
    {"-mkdir", dfs_make_folder, "-p", 1},
    {"-moveFromLocal", dfs_move, "", 2},
    {"-mv", dfs_move, "", 2},
    {"-put", dfs_copy, "-f", 2},
    {"-rm", dfs_remove, "-r -R -f -skipTrash", 1},
    {"-rmdir", dfs_remove_folder, "", 1},
    {"-rmr", dfs_remove, "-f -skipTrash", 1, "-r"},
    {"-test", dfs_test, "-e -d -f -s -z", 1},
    {"-text", dfs_cat, "", 1, "-decompress"},
    {"-touchz", dfs_touch, "", 1},
}};

const Subcommand& find_subcommand(std::string_view name) {
  std::vector<std::string> names;
  for (const Subcommand& subcommand : subcommands) {
    if (subcommand.name == name) {
      return subcommand;
    }
    names.emplace_back(subcommand.name);
  }
  throw semantic_error(fmt::format("dfs has no command '{}'.{} It knows {}.", name, did_you_mean(name, names),
                                   join(names, " ")));
}

/// `-Dkey=value` and `-D key=value` before the command tune HDFS.
std::string_view without_hadoop_options(std::string_view arguments) {
  while (trim(arguments).starts_with("-D")) {
    arguments = first_word(trim(trim(arguments).substr(2))).rest;
  }
  return arguments;
}

}  // namespace

bool DfsCall::has(std::string_view flag) const {
  return std::ranges::find(flags, flag) != flags.end();
}

Error DfsCall::failure(std::string_view path, std::string_view reason) const {
  return execution_error(fmt::format("dfs {}: {}: {}", name, path, reason));
}

std::vector<FileStatus> DfsCall::matches(std::span<const std::string> patterns) const {
  std::vector<FileStatus> all;
  for (const std::string& pattern : patterns) {
    const std::vector<FileStatus> found = glob(pattern);
    if (found.empty()) {
      throw failure(pattern, "No such file or directory");
    }
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

Lines run_dfs(std::string_view arguments, SessionState& /*session*/, const StatementContext& context) {
  const auto [name, rest] = first_word(without_hadoop_options(arguments));
  const Subcommand& subcommand = find_subcommand(name);
  DfsCall call{.name = name, .context = context, .flags = {std::string(subcommand.implied_flag)}};
  for (const std::string& word : split_words(rest)) {
    if (subcommand.action == dfs_change_mode && call.operand.empty() && word != "-R") {
      call.operand = word;
    } else if (!word.starts_with('-')) {
      call.paths.push_back(qualified_location(resolve_location(word, context.working_directory), context));
    } else if (std::ranges::count(split(subcommand.flags, ' '), word) > 0) {
      call.flags.push_back(word);
    } else {
      throw unsupported(fmt::format("dfs {} {}", name, word));
    }
  }
  if (call.paths.size() < subcommand.fewest_paths) {
    throw parse_error(fmt::format("dfs {} needs {}", name,
                                  subcommand.fewest_paths == 1 ? "a path" : "a source and a target"),
                      {});
  }
  return subcommand.action(call);
}

}  // namespace hq
