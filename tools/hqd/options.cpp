#include "tools/hqd/options.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cxxopts.hpp>
#include <stdexcept>

#include "hq/engine.hpp"
#include "tools/hqd/users.hpp"

namespace hq::server {
namespace {

constexpr uint64_t longest_idle_seconds = uint64_t{366} * 24 * 60 * 60;

cxxopts::Options declare_options() {
  constexpr size_t help_width = 110;
  const Limits limits;
  cxxopts::Options options("hqd", "Serves a warehouse to hqsh, to Hive's clients and to a browser.");
  const auto text = [] { return cxxopts::value<std::string>(); };
  auto add = options.set_width(help_width).add_options();
  add("warehouse", "Where tables are kept (required)", text(), "DIR");
  add("hs2-port", "Serve HiveServer2's protocol, binary and HTTP (Hive uses 10000)", text(), "PORT");
  add("metastore-port", "Serve the Hive Metastore's protocol (Hive uses 9083)", text(), "PORT");
  add("web-port", "Serve the web page, /healthz and /metrics", text(), "PORT");
  add("web-host", "Serve the page under this host name too; may be repeated", text(), "NAME");
  add("address", "Where --hs2-port and --web-port listen (default: 127.0.0.1)", text(), "ADDRESS");
  add("unsafe-metastore-address", "Where --metastore-port, which asks for no password, listens", text(),
      "ADDRESS");
  add("tls-certificate", "Speak TLS on every port, with this PEM certificate chain", text(), "FILE");
  add("tls-key", "The certificate's private key, in PEM", text(), "FILE");
  add("users", "Users and bcrypt hashes, as `htpasswd -B` writes them", text(), "FILE");
  add("admin", "Make this user an administrator; may be repeated", text(), "USER");
  add("hiveconf", "Change a setting", text(), "NAME=VALUE");
  add("idle-timeout", fmt::format("End silent connections and sessions (default: {})", limits.idle.count()),
      text(), "SECONDS");
  add("max-connections", fmt::format("Clients that a port takes at once (default: {})", limits.connections),
      text(), "COUNT");
  add("max-request-size", fmt::format("The largest request (default: {})", limits.request_bytes), text(),
      "BYTES");
  add("import-metastore", "Copy the table definitions of the Hive Metastore at thrift://HOST:PORT, and end",
      text(), "URI");
  add("import-location", "In imported locations, replace this prefix; may be repeated", text(), "FROM=TO");
  add("h,help", "Print this help");
  add("version", "Print the version");
  return options;
}

uint64_t number_between(const cxxopts::KeyValue& argument, uint64_t lowest, uint64_t highest) {
  const std::string& text = argument.value();
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < lowest || number > highest) {
    throw std::invalid_argument(
        fmt::format("--{} takes a number from {} to {}, not '{}'", argument.key(), lowest, highest, text));
  }
  return number;
}

std::pair<std::string, std::string> two_sides(const cxxopts::KeyValue& argument, std::string_view form) {
  const std::string& text = argument.value();
  const size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw std::invalid_argument(fmt::format("--{} takes {}, not '{}'", argument.key(), form, text));
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

void take(Options& options, const cxxopts::KeyValue& argument) {
  const std::string& name = argument.key();
  const std::string& value = argument.value();
  const auto port = [&] { return static_cast<uint16_t>(number_between(argument, 0, UINT16_MAX)); };
  if (value.empty()) {
    throw std::invalid_argument(fmt::format("--{} is empty", name));
  }
  if (name == "warehouse") {
    options.warehouse = value;
  } else if (name == "hs2-port") {
    options.hs2_port = port();
  } else if (name == "metastore-port") {
    options.metastore_port = port();
  } else if (name == "web-port") {
    options.web_port = port();
  } else if (name == "web-host") {
    options.web_hosts.push_back(value);
  } else if (name == "address") {
    options.address = value;
  } else if (name == "unsafe-metastore-address") {
    options.metastore_address = value;
  } else if (name == "tls-certificate") {
    options.tls_certificate = value;
  } else if (name == "tls-key") {
    options.tls_key = value;
  } else if (name == "users") {
    options.users_file = value;
  } else if (name == "admin") {
    options.administrators.push_back(value);
  } else if (name == "hiveconf") {
    const auto [setting, setting_value] = two_sides(argument, "NAME=VALUE");
    options.settings[setting] = setting_value;
  } else if (name == "import-metastore") {
    options.imported_metastore = value;
  } else if (name == "import-location") {
    options.imported_locations.push_back(two_sides(argument, "FROM=TO"));
  } else if (name == "idle-timeout") {
    options.limits.idle = std::chrono::seconds(number_between(argument, 1, longest_idle_seconds));
  } else if (name == "max-connections") {
    options.limits.connections = number_between(argument, 1, 100'000);
  } else if (name == "max-request-size") {
    options.limits.request_bytes = number_between(argument, 4096, INT32_MAX);
  }
}

Options options_of(const cxxopts::Options& declared, const cxxopts::ParseResult& parsed) {
  if (parsed.count("help") + parsed.count("version") > 0) {
    return {.answer = parsed.count("help") > 0 ? declared.help() : fmt::format("hq {}\n", version())};
  }
  if (!parsed.unmatched().empty()) {
    throw std::invalid_argument(fmt::format("Unexpected '{}'", parsed.unmatched()[0]));
  }
  Options options;
  for (const cxxopts::KeyValue& argument : parsed.arguments()) {
    take(options, argument);
  }
  if (options.warehouse.empty()) {
    throw std::invalid_argument("--warehouse DIR is required");
  }
  if (options.tls_certificate.empty() != options.tls_key.empty()) {
    throw std::invalid_argument("--tls-certificate and --tls-key go together");
  }
  if (options.imported_metastore.empty() && !options.imported_locations.empty()) {
    throw std::invalid_argument("--import-location needs --import-metastore");
  }
  if (!options.imported_metastore.empty() &&
      (options.hs2_port || options.metastore_port || options.web_port)) {
    throw std::invalid_argument("--import-metastore serves no port");
  }
  if (!options.users_file) {
    options.administrators.emplace_back(default_user);
  }
  return options;
}

}  // namespace

Options parse_options(int argc, const char* const* argv) {
  cxxopts::Options declared = declare_options();
  try {
    return options_of(declared, declared.parse(argc, argv));
  } catch (const cxxopts::exceptions::exception& problem) {
    throw std::invalid_argument(problem.what());
  }
}

}  // namespace hq::server
