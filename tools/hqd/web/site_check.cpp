#include "tools/hqd/web/site_check.hpp"

#include <arpa/inet.h>
#include <httplib.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "core/ascii.hpp"
#include "tools/hqd/web/refusal.hpp"

namespace hq::server::web {
namespace {

/// A tunnel or a proxy may change the port.
std::string without_port(const std::string& host) {
  const size_t last = host.find_last_not_of("0123456789");
  return last != std::string::npos && host[last] == ':' ? host.substr(0, last) : host;
}

bool is_address(const std::string& name) {
  in6_addr address{};
  if (name.starts_with('[') && name.ends_with(']')) {
    return inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &address) == 1;
  }
  return inet_pton(AF_INET, name.c_str(), &address) == 1;
}

bool follows_a_link_to_the_page(const httplib::Request& request) {
  return request.method == "GET" && request.path == "/" &&
         request.get_header_value("Sec-Fetch-Dest") == "document";
}

}  // namespace

SiteCheck::SiteCheck(const Options& options) : names_{"localhost", to_lower(options.address)} {
  for (const std::string& name : options.web_hosts) {
    names_.insert(without_port(to_lower(name)));
  }
  if (std::array<char, HOST_NAME_MAX + 1> own{}; gethostname(own.data(), own.size() - 1) == 0) {
    names_.insert(to_lower(own.data()));
  }
}

bool SiteCheck::is_own_host(const std::string& host) const {
  const std::string name = without_port(host);
  return is_address(name) || names_.contains(name);
}

void SiteCheck::check(const httplib::Request& request) const {
  const std::string host = to_lower(request.get_header_value("Host"));
  if (request.get_header_value_count("Host") != 1 || !is_own_host(host)) {
    throw Refusal(Status::forbidden,
                  "hqd does not go by this host name. Start it with --web-host NAME to add one.");
  }
  const std::string origin = to_lower(request.get_header_value("Origin"));
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const bool is_own_origin =
      !request.has_header("Origin") || origin == "http://" + host || origin == "https://" + host;
  const bool is_own_site = site.empty() || site == "same-origin" || site == "none";
  if (!is_own_origin || (!is_own_site && !follows_a_link_to_the_page(request))) {
    throw Refusal(Status::forbidden, "hqd refuses requests from other sites.");
  }
}

}  // namespace hq::server::web
