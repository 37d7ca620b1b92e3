#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace hq {

/// `jdbc:hive2://HOST:PORT/DATABASE;OPTION=VALUE?SETTING=VALUE#VARIABLE=VALUE`, as beeline takes it.
struct ServerUrl {
  std::string host;
  uint16_t port = 10000;
  std::optional<std::string> user;
  std::optional<std::string> password;
  bool uses_http = false;
  std::string http_path = "cliservice";
  bool uses_tls = false;
  /// A PEM file. If empty, the system's certificates.
  std::string trusted_certificates;
  /// The database, settings and variables, as OpenSession takes them.
  std::map<std::string, std::string> configuration;
};

/// Throws `std::invalid_argument` for a malformed URL, or an option that hqsh does not have.
ServerUrl parse_server_url(std::string_view text);

}  // namespace hq
