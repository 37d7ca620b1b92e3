#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "actors/driver/commands/command.hpp"
#include "serde/file_system.hpp"

// The sub-commands of `dfs`, which behave as those of `hadoop fs`.
namespace hq {

struct DfsCall {
  std::string_view name;
  const StatementContext& context;
  std::vector<std::string> flags;
  /// What stands before the paths: the mode of `-chmod`.
  std::string operand;
  /// Absolute, and possibly patterns.
  std::vector<std::string> paths;

  bool has(std::string_view flag) const;
  Error failure(std::string_view path, std::string_view reason) const;
  /// Throws for a pattern that matches nothing.
  std::vector<FileStatus> matches(std::span<const std::string> patterns) const;
};

using DfsAction = Lines(const DfsCall& call);

// dfs_read.cpp
DfsAction dfs_list;
DfsAction dfs_cat;
DfsAction dfs_count;
DfsAction dfs_usage;
DfsAction dfs_test;

// dfs_write.cpp
DfsAction dfs_make_folder;
DfsAction dfs_touch;
DfsAction dfs_copy;
DfsAction dfs_merge;
DfsAction dfs_move;
DfsAction dfs_remove;
DfsAction dfs_remove_folder;

// dfs_modes.cpp
DfsAction dfs_change_mode;

}  // namespace hq
