#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/process/piped_program.hpp"
#include "core/statement_context.hpp"

// Finds Java and Hive's jars.
namespace hq {

struct JavaSource {
  std::string_view name;
  std::string_view text;
};

/// A part of hq that is written in Java, and compiled where it runs.
struct JavaPart {
  std::string_view name;
  /// What its jars must be of, for a message.
  std::string_view needs;
  std::span<const JavaSource> sources;
};

/// The path of `java`.
std::string java_program(const StatementContext& context);
/// The folder of the part's classes, which it compiles unless that has been done for the first of `jars`.
std::string compiled_java(const JavaPart& part, const std::vector<std::string>& jars,
                          const StatementContext& context);

/// Equal for statements whose hosts would be started alike, and for one user. Touches no file.
std::string host_identity(const StatementContext& context);

/// Compiles the host unless that has been done. Throws a semantic error that says what to install or set.
ProgramLaunch plan_host(const std::string& folder, const StatementContext& context);

/// The jars that a statement has without naming them: the session's, then Hive's auxiliary ones.
std::vector<std::string> session_jars(const StatementContext& context);

}  // namespace hq
