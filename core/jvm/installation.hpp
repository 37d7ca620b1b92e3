#pragma once

#include <string>
#include <vector>

#include "core/process/piped_program.hpp"
#include "core/statement_context.hpp"

// Finds Java and Hive's jars.
namespace hq {

/// Equal for statements whose hosts would be started alike, and for one user. Touches no file.
std::string host_identity(const StatementContext& context);

/// Compiles the host unless that has been done. Throws a semantic error that says what to install or set.
ProgramLaunch plan_host(const std::string& folder, const StatementContext& context);

/// The jars that a statement has without naming them: the session's, then Hive's auxiliary ones.
std::vector<std::string> session_jars(const StatementContext& context);

}  // namespace hq
