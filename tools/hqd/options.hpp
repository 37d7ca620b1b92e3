#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hq::server {

/// What one client may ask of the daemon.
struct Limits {
  /// Of one Thrift message, SASL frame or HTTP request.
  size_t request_bytes = size_t{16} << 20;
  /// For each port.
  size_t connections = 1000;
  /// After this long without a request, a connection is dropped and a session ended.
  std::chrono::seconds idle{3600};
};

/// hqd's command line.
struct Options {
  /// The text of `--help` or `--version`, which is all there is to do.
  std::optional<std::string> answer;
  std::string warehouse;
  std::map<std::string, std::string, std::less<>> settings;

  /// Where HiveServer2 and the web page listen.
  std::string address = "127.0.0.1";
  /// The metastore protocol has no passwords, so it does not follow `address`.
  std::string metastore_address = "127.0.0.1";
  /// With 0, the kernel chooses.
  std::optional<uint16_t> hs2_port;
  std::optional<uint16_t> metastore_port;
  std::optional<uint16_t> web_port;
  /// Further names by which a browser may ask for the page.
  std::vector<std::string> web_hosts;

  /// Both or neither. With them, every port speaks TLS.
  std::string tls_certificate;
  std::string tls_key;

  /// An htpasswd file. Without it, the only user is `hq`.
  std::optional<std::string> users_file;
  /// Users who are administrators whatever roles the catalog gives them.
  std::vector<std::string> administrators;

  /// `thrift://HOST:PORT`. With it, hqd imports and ends.
  std::string imported_metastore;
  /// Prefixes of the imported locations, and what replaces them. The first that fits counts.
  std::vector<std::pair<std::string, std::string>> imported_locations;

  Limits limits;
};

/// Throws `std::invalid_argument` for a command line that makes no sense.
Options parse_options(int argc, const char* const* argv);

}  // namespace hq::server
