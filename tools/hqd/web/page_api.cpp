#include "tools/hqd/web/page_api.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "hq/catalog.hpp"
#include "tools/hqd/web/catalog_json.hpp"
#include "tools/hqd/web/refusal.hpp"

namespace hq::server::web {
namespace {

using httplib::Request;
using httplib::Response;

constexpr size_t longest_sign_in = 4096;
constexpr size_t most_listed = 200;
constexpr uint64_t bytes_a_write = 256 << 10;

httplib::Server::Handler as_json(std::function<Json(const Request&)> answer) {
  return [answer = std::move(answer)](const Request& request, Response& response) {
    // Names and statements may hold bytes that are not UTF-8.
    response.set_content(answer(request).dump(-1, ' ', false, Json::error_handler_t::replace),
                         "application/json");
  };
}

std::string text_member(const Request& request, const std::string& name) {
  // Whatever is nested is dropped as it is read.
  const auto is_flat = [](int depth, Json::parse_event_t, Json&) { return depth <= 1; };
  const Json body = Json::parse(request.body, is_flat, false);
  if (!body.contains(name) || !body[name].is_string()) {
    throw Refusal(Status::bad_request, "Expected a JSON object with the string '" + name + "'.");
  }
  return body[name];
}

uint64_t whole_number(const std::string& text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw Refusal(Status::bad_request, "Expected a number.");
  }
  return number;
}

void send_csv(Response& response, const std::shared_ptr<const ResultFile>& file, ResultFile::Range range) {
  if (range.start == range.end) {
    throw Refusal(Status::not_found, "The result has no such page.");
  }
  const auto provide = [file, range](size_t offset, size_t length, httplib::DataSink& sink) {
    const uint64_t start = std::min(range.end, range.start + offset);
    try {
      const std::string bytes =
          file->read({start, std::min(range.end, start + std::min(length, bytes_a_write))});
      return !bytes.empty() && sink.write(bytes.data(), bytes.size());
    } catch (const std::system_error&) {
      return false;
    }
  };
  response.set_content_provider(range.end - range.start, "text/csv; charset=utf-8", provide);
}

}  // namespace

void PageApi::admit(const Request& request) {
  if (request.path != "/api/sign-in") {
    visitor_of(request);
  } else if (request.has_header("Transfer-Encoding") ||
             whole_number(request.get_header_value("Content-Length")) > longest_sign_in) {
    throw Refusal(Status::too_large, "The user or the password is too long.");
  }
}

void PageApi::add_routes(httplib::Server& server) {
  add_sign_in_routes(server);
  add_catalog_routes(server);
  add_console_routes(server);
  add_history_routes(server);
}

void PageApi::add_sign_in_routes(httplib::Server& server) {
  const auto sign_in = [this](const Request& request) -> Json {
    const std::string user = text_member(request, "user");
    return {{"token", sign_ins_.sign_in(user, text_member(request, "password"), request.remote_addr)}};
  };
  const auto sign_out = [this](const Request& request) {
    sign_ins_.sign_out(visitor_of(request));
    return Json();
  };
  const auto who = [this](const Request& request) -> Json {
    const std::string user = visitor_of(request).user;
    return {{"user", user}, {"administrator", daemon_.is_administrator(user)}};
  };
  server.Post("/api/sign-in", as_json(sign_in));
  server.Post("/api/sign-out", as_json(sign_out));
  server.Get("/api/user", as_json(who));
}

void PageApi::add_catalog_routes(httplib::Server& server) {
  // Each has a session of its own, so that a running statement holds nothing up.
  const auto databases = [this](const Request& request) -> Json {
    return CatalogClient(open_session(request)).database_names();
  };
  const auto tables = [this](const Request& request) -> Json {
    return CatalogClient(open_session(request)).table_names(request.get_param_value("database"));
  };
  const auto about_table = [this](auto describe) {
    return as_json([this, describe](const Request& request) {
      return describe(open_session(request), request.get_param_value("database"),
                      request.get_param_value("table"));
    });
  };
  server.Get("/api/databases", as_json(databases));
  server.Get("/api/tables", as_json(tables));
  server.Get("/api/columns", about_table(columns_json));
  server.Get("/api/table", about_table(table_json));
}

void PageApi::add_console_routes(httplib::Server& server) {
  const auto open = [this](const Request& request) -> Json {
    return {{"id", sign_ins_.add_console(visitor_of(request), open_session(request))}};
  };
  const auto run = [this](const Request& request) {
    console_of(request)->run(text_member(request, "text"));
    return Json();
  };
  const auto cancel = [this](const Request& request) {
    console_of(request)->cancel();
    return Json();
  };
  const auto rows = [this](const Request& request, Response& response) {
    const auto file = console_of(request)->result(whole_number(request.matches[2]));
    const bool is_paged = request.has_param("page");
    send_csv(response, file,
             is_paged ? file->page(whole_number(request.get_param_value("page"))) : file->whole());
  };
  const std::string console = R"(/api/consoles/(\w{1,64}))";
  server.Post("/api/consoles", as_json(open));
  server.Get(console, as_json([this](const Request& request) { return console_of(request)->state(); }));
  server.Post(console + "/run", as_json(run));
  server.Post(console + "/cancel", as_json(cancel));
  server.Get(console + R"(/results/(\d{1,19}))", rows);
}

void PageApi::add_history_routes(httplib::Server& server) {
  const auto list = [this](const Request& request) {
    const std::string user = visitor_of(request).user;
    const bool sees_all = daemon_.is_administrator(user);
    Json listed = Json::array();
    size_t ended = 0;
    for (const SnapshotPtr& statement : history_.statements(daemon_.engine)) {
      if ((sees_all || statement->info.user == user) &&
          (statement->info.state < StatementState::succeeded || ++ended <= most_listed)) {
        listed.push_back(summary_json(*statement));
      }
    }
    return listed;
  };
  const auto show = [this](const Request& request) {
    const std::optional<StatementMonitor> running = running_statement_of(request);
    return details_json(*(running ? take_snapshot(*running, Detail::stages) : past_statement_of(request)));
  };
  const auto cancel = [this](const Request& request) {
    const std::optional<StatementMonitor> running = running_statement_of(request);
    if (running) {
      running->cancel();
    } else {
      past_statement_of(request);
    }
    return Json();
  };
  const std::string statement = "/api/statements/([^/]{1,128})";
  server.Get("/api/statements", as_json(list));
  server.Get(statement, as_json(show));
  server.Post(statement + "/cancel", as_json(cancel));
}

Visitor PageApi::visitor_of(const Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string header = request.get_header_value("Authorization");
  return sign_ins_.visitor(header.starts_with(scheme) ? header.substr(scheme.size()) : "");
}

Session PageApi::open_session(const Request& request) {
  return daemon_.engine.open_session(
      daemon_.remote_session(visitor_of(request).user, "web " + request.remote_addr));
}

std::shared_ptr<Console> PageApi::console_of(const Request& request) {
  return sign_ins_.console(visitor_of(request), request.matches[1]);
}

std::optional<StatementMonitor> PageApi::running_statement_of(const Request& request) {
  for (const StatementMonitor& statement : daemon_.engine.statements()) {
    if (const StatementInfo info = statement.info();
        info.id == request.matches[1] && may_see(request, info)) {
      return statement;
    }
  }
  return std::nullopt;
}

SnapshotPtr PageApi::past_statement_of(const Request& request) {
  SnapshotPtr statement = history_.find_past(request.matches[1]);
  if (!statement || !may_see(request, statement->info)) {
    throw Refusal(Status::not_found, "The history has no such statement, or no longer.");
  }
  return statement;
}

bool PageApi::may_see(const Request& request, const StatementInfo& statement) {
  const std::string user = visitor_of(request).user;
  return statement.user == user || daemon_.is_administrator(user);
}

}  // namespace hq::server::web
