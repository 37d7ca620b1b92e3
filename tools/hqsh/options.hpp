#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hq/session.hpp"
#include "tools/hqsh/output/result_printer.hpp"

namespace hq {

/// hqsh's command line.
struct Options {
  /// The text of `--help` or `--version`, which is all there is to do.
  std::optional<std::string> answer;
  /// Of `-e`.
  std::vector<std::string> scripts;
  std::optional<std::string> file;
  std::vector<std::string> init_files;
  std::optional<std::string> warehouse;
  std::optional<std::string> database;
  std::optional<OutputFormat> format;
  NamedValues settings;
  NamedValues variables;
  /// Of `-u`, `-n`, `-p` and `-w`.
  std::optional<std::string> url;
  std::optional<std::string> user;
  std::optional<std::string> password;
  std::optional<std::string> password_file;
  bool without_daemon = false;
  bool silent = false;
  bool verbose = false;
};

/// Throws `std::invalid_argument` for a command line that makes no sense.
Options parse_options(int argc, const char* const* argv);

}  // namespace hq
