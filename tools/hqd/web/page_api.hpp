#pragma once

#include <httplib.h>

#include <string>

#include "tools/hqd/service.hpp"
#include "tools/hqd/web/history.hpp"
#include "tools/hqd/web/sign_ins.hpp"

namespace hq::server::web {

/// The routes under /api, which only the page calls. They may change with it.
class PageApi {
 public:
  PageApi(const Daemon& daemon, const History& history)
      : daemon_(daemon), history_(history), sign_ins_(daemon) {}

  void add_routes(httplib::Server& server);
  /// Before the body is read: refuses a request that has no valid token, unless it is a small sign-in.
  void admit(const httplib::Request& request);
  void cancel_all() { sign_ins_.cancel_all(); }

 private:
  void add_sign_in_routes(httplib::Server& server);
  void add_catalog_routes(httplib::Server& server);
  void add_console_routes(httplib::Server& server);
  void add_history_routes(httplib::Server& server);

  Visitor visitor_of(const httplib::Request& request);
  Session open_session(const httplib::Request& request);
  /// Those that the path names. A user sees no statement but their own, unless they are an administrator.
  std::shared_ptr<Console> console_of(const httplib::Request& request);
  std::optional<StatementMonitor> running_statement_of(const httplib::Request& request);
  SnapshotPtr past_statement_of(const httplib::Request& request);
  bool may_see(const httplib::Request& request, const StatementInfo& statement);

  const Daemon& daemon_;
  const History& history_;
  SignIns sign_ins_;
};

}  // namespace hq::server::web
