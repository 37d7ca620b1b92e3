#include "tools/hqsh/remote/server_url.hpp"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>
#include <vector>

#include "core/ascii.hpp"

namespace hq {
namespace {

/// Cuts the first `mark` and all after it off `text`, and gives what followed the mark.
std::string_view cut_at(std::string_view& text, char mark) {
  const size_t at = text.find(mark);
  const std::string_view rest = at == std::string_view::npos ? "" : text.substr(at + 1);
  text = text.substr(0, at);
  return rest;
}

std::vector<std::pair<std::string, std::string>> url_assignments(std::string_view list) {
  std::vector<std::pair<std::string, std::string>> assignments;
  for (std::string_view name : split(list, ';')) {
    if (name.empty()) {
      continue;
    }
    if (name.find('=') == std::string_view::npos) {
      throw std::invalid_argument(fmt::format("Expected NAME=VALUE in the URL, not '{}'", name));
    }
    const std::string_view value = cut_at(name, '=');
    assignments.emplace_back(name, value);
  }
  return assignments;
}

void take_url_option(ServerUrl& url, const std::string& name, const std::string& value) {
  const std::string word = to_lower(value);
  if (name == "user") {
    url.user = value;
  } else if (name == "password") {
    url.password = value;
  } else if (name == "transportMode" && (word == "http" || word == "binary")) {
    url.uses_http = word == "http";
  } else if (name == "httpPath") {
    url.http_path = value.substr(value.starts_with('/') ? 1 : 0);
  } else if (name == "ssl" && (word == "true" || word == "false")) {
    url.uses_tls = word == "true";
  } else if (name == "sslTrustStore") {
    url.trusted_certificates = value;
  } else {
    throw std::invalid_argument(
        fmt::format("The URL's option {} is not supported as given. There are user, password, "
                    "transportMode=binary|http, httpPath, ssl=true|false and sslTrustStore",
                    name));
  }
}

void take_authority(ServerUrl& url, std::string_view authority) {
  std::string_view port;
  if (authority.starts_with('[')) {
    authority.remove_prefix(1);
    port = cut_at(authority, ']');
    port.remove_prefix(port.starts_with(':') ? 1 : 0);
  } else {
    port = cut_at(authority, ':');
  }
  url.host = authority;
  const auto [end, error] = std::from_chars(port.begin(), port.end(), url.port);
  if (url.host.empty() || (!port.empty() && (error != std::errc() || end != port.end()))) {
    throw std::invalid_argument("The URL needs one HOST, or HOST:PORT");
  }
}

}  // namespace

ServerUrl parse_server_url(std::string_view text) {
  constexpr std::string_view prefix = "jdbc:";
  constexpr std::string_view scheme = "hive2://";
  text.remove_prefix(text.starts_with(prefix) ? prefix.size() : 0);
  if (!text.starts_with(scheme)) {
    throw std::invalid_argument("-u takes a URL like jdbc:hive2://localhost:10000/default");
  }
  text.remove_prefix(scheme.size());
  ServerUrl url;
  for (const auto& [name, value] : url_assignments(cut_at(text, '#'))) {
    url.configuration["set:hivevar:" + name] = value;
  }
  for (const auto& [name, value] : url_assignments(cut_at(text, '?'))) {
    url.configuration["set:hiveconf:" + name] = value;
  }
  for (const auto& [name, value] : url_assignments(cut_at(text, ';'))) {
    take_url_option(url, name, value);
  }
  if (const std::string_view database = cut_at(text, '/'); !database.empty()) {
    url.configuration["use:database"] = database;
  }
  take_authority(url, text);
  if (!url.uses_tls && !url.trusted_certificates.empty()) {
    throw std::invalid_argument("sslTrustStore needs ssl=true");
  }
  return url;
}

}  // namespace hq
