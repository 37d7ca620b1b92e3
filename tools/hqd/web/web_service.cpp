#include "tools/hqd/web/web_service.hpp"

#include <unistd.h>

#include "tools/hqd/http_server.hpp"
#include "tools/hqd/log.hpp"
#include "tools/hqd/web/metrics.hpp"
#include "tools/hqd/web/page_api.hpp"
#include "tools/hqd/web/page_files.hpp"
#include "tools/hqd/web/refusal.hpp"
#include "tools/hqd/web/site_check.hpp"

namespace hq::server {
namespace web {
namespace {

const httplib::Headers& protective_headers() {
  static const httplib::Headers headers = {
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
       "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Referrer-Policy", "same-origin"},
      {"Cache-Control", "no-store"},
  };
  return headers;
}

void refuse(httplib::Response& response, Status status, const std::string& message) {
  response.status = static_cast<int>(status);
  response.set_content(message + "\n", "text/plain; charset=utf-8");
}

void answer_failure(httplib::Response& response, const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const Refusal& refusal) {
    refuse(response, refusal.status, refusal.what());
  } catch (const Error& error) {
    refuse(response, error.kind() == ErrorKind::denied ? Status::forbidden : Status::bad_request,
           failure_line(error));
  } catch (const std::exception& problem) {
    log_event("web-failure", {{"reason", problem.what()}});
    refuse(response, Status::internal, "hqd could not answer. Its log says why.");
  }
}

class WebService : public Service {
 public:
  WebService(const Daemon& daemon, const History& history)
      : daemon_(daemon),
        history_(history),
        site_check_(daemon.options),
        api_(daemon, history),
        http_(daemon.options.limits, std::bind_front(&WebService::gate, this)) {
    http_.set_default_headers(protective_headers());
    http_.set_exception_handler([](const httplib::Request&, httplib::Response& response,
                                   const std::exception_ptr& failure) { answer_failure(response, failure); });
    http_.Get("/healthz", [this](auto&, httplib::Response& response) { answer_health(response); });
    http_.Get("/metrics", [this](auto&, httplib::Response& response) { answer_metrics(response); });
    api_.add_routes(http_);
    for (const PageFile& file : page_files()) {
      http_.Get(file.name == "index.html" ? "/" : "/" + std::string(file.name),
                [file](auto&, httplib::Response& response) {
                  response.set_content(file.content.data(), file.content.size(),
                                       std::string(file.content_type));
                });
    }
  }

  void serve(net::Connection& connection) override { http_.serve(connection); }
  void stop() override { api_.cancel_all(); }

 private:
  bool gate(const httplib::Request& request, httplib::Response& response) {
    try {
      site_check_.check(request);
      if (request.path.starts_with("/api/")) {
        api_.admit(request);
      } else if (request.method != "GET" && request.method != "HEAD") {
        throw Refusal(Status::not_found, "Nothing here takes a " + request.method + ".");
      } else if (request.path == "/metrics" && !basic_user(request, daemon_.users)) {
        response.set_header("WWW-Authenticate", R"(Basic realm="hq", charset="UTF-8")");
        throw Refusal(Status::unauthorized, "The metrics need a user and a password.");
      }
      return true;
    } catch (const std::exception&) {
      answer_failure(response, std::current_exception());
      return false;
    }
  }

  void answer_health(httplib::Response& response) const {
    if (access((daemon_.engine.warehouse() + "/.hq").c_str(), W_OK | X_OK) != 0) {
      throw Refusal(Status::unavailable, "The warehouse is gone or cannot be written.");
    }
    response.set_content("ok\n", "text/plain; charset=utf-8");
  }

  void answer_metrics(httplib::Response& response) const {
    response.set_content(metrics_text(daemon_.engine.statistics(), history_.durations(), started_),
                         "text/plain; version=0.0.4; charset=utf-8");
  }

  const Daemon& daemon_;
  const History& history_;
  std::chrono::system_clock::time_point started_ = std::chrono::system_clock::now();
  SiteCheck site_check_;
  PageApi api_;
  HttpServer http_;
};

}  // namespace
}  // namespace web

std::unique_ptr<Service> make_web_service(const Daemon& daemon, const web::History& history) {
  return std::make_unique<web::WebService>(daemon, history);
}

}  // namespace hq::server
