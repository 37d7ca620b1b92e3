#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hq/statement.hpp"
#include "tools/net/shell_types.h"

// What hqsh and hqd share besides shell.thrift.
namespace hq::wire {

/// Of hqd's socket, in `WAREHOUSE/.hq`.
constexpr const char* socket_name = "hqd.sock";
/// The call of HiveServer2's port that carries a `Request`.
constexpr const char* shell_method = "HqShell";

/// What a session cannot have for itself, and yet changes what a script does: the release, the user and
/// groups, the umask, the time zone, the view of the file system. hqd takes an hqsh only if these are its own
/// too.
std::map<std::string, std::string> process_traits(const std::string& warehouse);

Problem problem_of(const Error& error);
Error error_of(const Problem& problem);
std::vector<Problem> problems_of(std::span<const StatementWarning> warnings);
std::vector<StatementWarning> warnings_of(std::span<const Problem> problems);
Progress progress_of(const ProgressReport& report);
ProgressReport report_of(const Progress& progress);

/// Nothing stands for NULL.
using CellText = std::optional<std::string_view>;

void append_cell(std::string& bytes, CellText cell);
/// The texts point into `bytes`. Throws unless those are exactly `count` cells.
std::vector<CellText> split_cells(std::string_view bytes, size_t count);

}  // namespace hq::wire
