#pragma once

#include <set>
#include <string>

#include "tools/hqd/options.hpp"

namespace httplib {
struct Request;
}

namespace hq::server::web {

/// Keeps the pages of other sites from using the browser of someone who can reach hqd.
class SiteCheck {
 public:
  explicit SiteCheck(const Options& options);

  /// Refuses a request that another site made, or that names a foreign host. The second is how a site looks
  /// that has pointed its own name at hqd's address.
  void check(const httplib::Request& request) const;

 private:
  bool is_own_host(const std::string& host) const;

  std::set<std::string> names_;
};

}  // namespace hq::server::web
