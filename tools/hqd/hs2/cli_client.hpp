#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/hqd/hs2/handles.hpp"
#include "tools/hqd/service.hpp"
#include "tools/net/hs2_codes.hpp"

namespace hq::server {

/// Answers the calls of HiveServer2's protocol for one client, who has logged in.
class CliClient {
 public:
  CliClient(const Daemon& daemon, Handles& handles, std::string user, const net::Connection& connection)
      : daemon_(daemon), handles_(handles), user_(std::move(user)), connection_(connection) {}

  /// Throws only for a message that is malformed, and when the client has left.
  std::string answer(std::string_view message);
  /// Those that were opened through this object.
  void close_sessions();

 private:
  wire::OpenSessionResponse open_session(const wire::OpenSessionRequest& request);
  wire::StatusResponse close_session(const wire::SessionRequest& request);
  wire::StatusResponse set_client_info(const wire::SessionRequest& request);
  wire::StatusResponse refuse_token(const wire::SessionRequest& request);
  wire::InfoResponse info(const wire::InfoRequest& request);
  wire::ShellResponse shell(const wire::ShellRequest& request);

  wire::OperationResponse execute(const wire::ExecuteRequest& request);
  template <typename Request>
  wire::OperationResponse list(const Request& request, wire::OperationType type,
                               ResultRows (*listing)(const Session&, const Request&));
  wire::OperationResponse hand_out(const wire::SessionHandle& session, wire::OperationType type,
                                   std::shared_ptr<Operation> operation);

  wire::OperationStatusResponse operation_status(const wire::OperationRequest& request);
  wire::StatusResponse cancel_operation(const wire::OperationRequest& request);
  wire::StatusResponse close_operation(const wire::OperationRequest& request);
  wire::SchemaResponse schema(const wire::OperationRequest& request);
  wire::FetchResponse fetch(const wire::FetchRequest& request);
  wire::QueryIdResponse query_id(const wire::OperationRequest& request);

  Patience patience() const;

  const Daemon& daemon_;
  Handles& handles_;
  const std::string user_;
  const net::Connection& connection_;
  std::vector<wire::Identifier> opened_;
};

}  // namespace hq::server
