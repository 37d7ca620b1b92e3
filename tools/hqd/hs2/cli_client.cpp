#include "tools/hqd/hs2/cli_client.hpp"

#include <algorithm>
#include <map>

#include "hq/engine.hpp"
#include "hq/script.hpp"
#include "tools/hqd/hs2/call_refusal.hpp"
#include "tools/hqd/hs2/listings.hpp"
#include "tools/hqd/hs2/server_info.hpp"
#include "tools/hqd/hs2/sql_types.hpp"
#include "tools/net/shell_protocol.hpp"
#include "tools/net/thrift_calls.hpp"

namespace hq::server {
namespace {

constexpr std::string_view fetch_size_setting = "hive.server2.thrift.resultset.default.fetch.size";
constexpr int64_t longest_timeout_seconds = INT32_MAX;

using Method = std::function<std::string(CliClient&, net::IncomingCall&)>;

template <typename Response>
std::string failure(const net::IncomingCall& call, const std::string& message, std::string_view sql_state,
                    int32_t number) {
  Response response;
  if constexpr (std::is_same_v<Response, wire::InfoResponse>) {
    // Java cannot read a union that holds nothing.
    response.value.__set_text("");
  }
  if constexpr (requires { response.status; }) {
    response.status.code = wire::status_error;
    response.status.__set_sql_state(std::string(sql_state));
    response.status.__set_error_code(number);
    response.status.__set_message(message);
    return call.result(response);
  } else {
    return call.failure(message);
  }
}

template <typename Request, typename Handler>
std::string answer_with(net::IncomingCall& call, const Handler& handler) {
  using Response = std::invoke_result_t<Handler, Request>;
  Request request;
  call.read_argument(request);
  try {
    return call.result(handler(request));
  } catch (const Error& error) {
    const bool is_of_statement =
        std::is_same_v<Request, wire::ExecuteRequest> || std::is_same_v<Request, wire::FetchRequest>;
    return failure<Response>(call, is_of_statement ? client_message(error) : error.message(),
                             error.sql_state(), error.number());
  } catch (const CallRefusal& refusal) {
    return failure<Response>(call, refusal.what(), "HY000", 0);
  }
}

template <typename Request, typename Response>
Method method(Response (CliClient::*handler)(const Request&)) {
  return [handler](CliClient& client, net::IncomingCall& call) {
    return answer_with<Request>(call, [&](const Request& request) { return (client.*handler)(request); });
  };
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool has_it = text.starts_with(prefix);
  text.remove_prefix(has_it ? prefix.size() : 0);
  return has_it;
}

/// JDBC sends the parts of its URL as `use:database`, `set:hiveconf:NAME` and `set:hivevar:NAME`.
void configure(SessionOptions& options, std::string_view key, const std::string& value) {
  take_prefix(key, "set:");
  if (key == "use:database") {
    options.database = value;
  } else if (take_prefix(key, "hivevar:")) {
    options.variables.insert_or_assign(std::string(key), value);
  } else if (key.ends_with("hive.server2.proxy.user")) {
    if (value != options.user) {
      throw Error(ErrorKind::denied, "Acting as another user is not supported");
    }
  } else if (key.starts_with("env:") || key.starts_with("system:")) {
    throw Error(ErrorKind::semantic, "A session cannot be opened with " + std::string(key));
  } else {
    take_prefix(key, "hiveconf:");
    options.settings.insert_or_assign(std::string(key), value);
  }
}

/// Hive refuses a semicolon at the end, but people send one all the time.
std::string sole_statement(const std::string& text) {
  std::vector<ScriptStatement> statements = split_script(text);
  if (statements.size() > 1) {
    throw Error(ErrorKind::parse, "A call takes one statement, and this text holds several");
  }
  return statements.empty() ? text : statements.front().text;
}

}  // namespace

std::string CliClient::answer(std::string_view message) {
  using wire::OperationType;
  const auto listing = []<typename Request>(OperationType type,
                                            ResultRows (*rows)(const Session&, const Request&)) {
    return Method([=](CliClient& client, net::IncomingCall& call) {
      return answer_with<Request>(call,
                                  [&](const Request& request) { return client.list(request, type, rows); });
    });
  };
  static const std::map<std::string_view, Method> methods = {
      {"OpenSession", method(&CliClient::open_session)},
      {"CloseSession", method(&CliClient::close_session)},
      {"SetClientInfo", method(&CliClient::set_client_info)},
      {"GetInfo", method(&CliClient::info)},
      {"ExecuteStatement", method(&CliClient::execute)},
      {"GetOperationStatus", method(&CliClient::operation_status)},
      {"CancelOperation", method(&CliClient::cancel_operation)},
      {"CloseOperation", method(&CliClient::close_operation)},
      {"GetResultSetMetadata", method(&CliClient::schema)},
      {"FetchResults", method(&CliClient::fetch)},
      {"GetQueryId", method(&CliClient::query_id)},
      {"GetTypeInfo", listing(OperationType::type_info, list_types)},
      {"GetCatalogs", listing(OperationType::catalogs, list_catalogs)},
      {"GetSchemas", listing(OperationType::schemas, list_schemas)},
      {"GetTables", listing(OperationType::tables, list_tables)},
      {"GetTableTypes", listing(OperationType::table_types, list_table_types)},
      {"GetColumns", listing(OperationType::columns, list_columns)},
      {"GetFunctions", listing(OperationType::functions, list_functions)},
      // The protocol has no type for these two, and Hive gives them this one.
      {"GetPrimaryKeys", listing(OperationType::functions, list_primary_keys)},
      {"GetCrossReference", listing(OperationType::functions, list_foreign_keys)},
      {"GetDelegationToken", method(&CliClient::refuse_token)},
      {"CancelDelegationToken", method(&CliClient::refuse_token)},
      {"RenewDelegationToken", method(&CliClient::refuse_token)},
      {wire::shell_method, method(&CliClient::shell)},
  };
  const auto input = net::protocol_over(message);
  net::IncomingCall call(*input);
  const auto found = methods.find(call.method());
  return found == methods.end() ? call.unknown_method() : found->second(*this, call);
}

void CliClient::close_sessions() {
  for (const wire::Identifier& id : std::exchange(opened_, {})) {
    handles_.close_session(id);
  }
}

Patience CliClient::patience() const {
  return [this] {
    if (connection_.has_ended()) {
      throw net::ConnectionError("the client left during a call");
    }
  };
}

wire::OpenSessionResponse CliClient::open_session(const wire::OpenSessionRequest& request) {
  if (request.protocol < wire::protocol_version_6) {
    throw CallRefusal("Clients older than Hive 0.13 are not supported");
  }
  SessionOptions options = daemon_.remote_session(user_, "hs2 " + connection_.peer());
  for (const auto& [key, value] : request.configuration) {
    configure(options, key, value);
  }
  const Session session = daemon_.engine.open_session(std::move(options));
  wire::OpenSessionResponse response;
  response.protocol = std::min(request.protocol, wire::protocol_version_10);
  response.configuration[std::string(fetch_size_setting)] =
      session.setting(fetch_size_setting).value_or("1000");
  response.session.id = opened_.emplace_back(handles_.add_session(session));
  response.__isset.session = true;
  return response;
}

wire::StatusResponse CliClient::close_session(const wire::SessionRequest& request) {
  handles_.session(request.session.id, user_);
  handles_.close_session(request.session.id);
  std::erase_if(opened_, [&](const wire::Identifier& id) { return id.guid == request.session.id.guid; });
  return {};
}

wire::StatusResponse CliClient::set_client_info(const wire::SessionRequest& request) {
  // It names the application, for a resource manager to place its queries by. hq has none.
  handles_.session(request.session.id, user_);
  return {};
}

wire::StatusResponse CliClient::refuse_token(const wire::SessionRequest& /*request*/) {
  throw CallRefusal("Delegation tokens are not supported");
}

wire::InfoResponse CliClient::info(const wire::InfoRequest& request) {
  handles_.session(request.session.id, user_);
  wire::InfoResponse response;
  response.value = server_info(request.type, user_);
  return response;
}

wire::ShellResponse CliClient::shell(const wire::ShellRequest& request) {
  wire::ShellResponse response;
  response.reply = handles_.session(request.session.id, user_)->shell.answer(request.request);
  return response;
}

wire::OperationResponse CliClient::execute(const wire::ExecuteRequest& request) {
  const auto client = handles_.session(request.session.id, user_);
  StatementOptions options{.timeout = std::chrono::seconds(
                               std::clamp<int64_t>(request.timeout_seconds, 0, longest_timeout_seconds)),
                           .settings = {request.settings.begin(), request.settings.end()}};
  auto operation = std::make_shared<Operation>(
      client->session.submit(sole_statement(request.statement), std::move(options)), patience());
  if (!request.run_async) {
    operation->await(patience());
  }
  return hand_out(request.session, wire::OperationType::statement, std::move(operation));
}

template <typename Request>
wire::OperationResponse CliClient::list(const Request& request, wire::OperationType type,
                                        ResultRows (*listing)(const Session&, const Request&)) {
  const auto client = handles_.session(request.session.id, user_);
  return hand_out(request.session, type, std::make_shared<Operation>(listing(client->session, request)));
}

wire::OperationResponse CliClient::hand_out(const wire::SessionHandle& session, wire::OperationType type,
                                            std::shared_ptr<Operation> operation) {
  wire::OperationResponse response;
  response.operation.type = static_cast<int32_t>(type);
  response.operation.has_result_set = operation->has_result_set();
  response.operation.id = handles_.add_operation(session.id, std::move(operation));
  response.__isset.operation = true;
  return response;
}

wire::OperationStatusResponse CliClient::operation_status(const wire::OperationRequest& request) {
  return handles_.operation(request.operation.id, user_)->status();
}

wire::StatusResponse CliClient::cancel_operation(const wire::OperationRequest& request) {
  handles_.operation(request.operation.id, user_)->cancel();
  return {};
}

wire::StatusResponse CliClient::close_operation(const wire::OperationRequest& request) {
  handles_.operation(request.operation.id, user_);
  handles_.close_operation(request.operation.id);
  return {};
}

wire::SchemaResponse CliClient::schema(const wire::OperationRequest& request) {
  wire::SchemaResponse response;
  response.__set_schema(schema_of(handles_.operation(request.operation.id, user_)->fields()));
  return response;
}

wire::FetchResponse CliClient::fetch(const wire::FetchRequest& request) {
  return handles_.operation(request.operation.id, user_)->fetch(request, patience());
}

wire::QueryIdResponse CliClient::query_id(const wire::OperationRequest& request) {
  wire::QueryIdResponse response;
  response.id = handles_.operation(request.operation.id, user_)->query_id();
  return response;
}

}  // namespace hq::server
