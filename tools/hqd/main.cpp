#include <fmt/core.h>

#include <cstdlib>
#include <list>
#include <stdexcept>

#include "core/ascii.hpp"
#include "hq/engine.hpp"
#include "tools/hqd/hs2/hs2_service.hpp"
#include "tools/hqd/listener.hpp"
#include "tools/hqd/log.hpp"
#include "tools/hqd/metastore/metastore_import.hpp"
#include "tools/hqd/metastore/metastore_service.hpp"
#include "tools/hqd/process.hpp"
#include "tools/hqd/socket_service.hpp"
#include "tools/hqd/statement_log.hpp"
#include "tools/hqd/web/web_service.hpp"

namespace hq::server {
namespace {

constexpr int usage_status = 2;

NamedValues engine_settings(const Options& options) {
  NamedValues settings = options.settings;
  if (const char* folder = std::getenv("HIVE_CONF_DIR"); folder != nullptr && *folder != '\0') {
    settings.merge(read_site_file(fmt::format("{}/hive-site.xml", folder)));
  }
  if (!options.administrators.empty()) {
    std::string& administrators = settings["hive.users.in.admin.role"];
    administrators += (administrators.empty() ? "" : ",") + join(options.administrators, ",");
  }
  return settings;
}

/// The daemon's ports and its socket.
class Listeners {
 public:
  explicit Listeners(const Options& options) : limits_(options.limits) {
    if (!options.tls_certificate.empty()) {
      tls_ = net::TlsContext::for_server(options.tls_certificate, options.tls_key);
    }
  }

  /// All stop before any is waited for, since the clients of one may wait for the locks of another's.
  ~Listeners() {
    for (Listener& listener : listeners_) {
      listener.stop();
    }
  }

  void add_port(const std::string& name, const std::string& address, uint16_t port,
                std::unique_ptr<Service> service) {
    Descriptor socket = net::listen_tcp(address, port);
    const net::Endpoint bound = net::local_endpoint(socket.get());
    log_event("listening", {{"service", name},
                            {"address", bound.address},
                            {"port", std::to_string(bound.port)},
                            {"tls", tls_ ? "yes" : "no"}});
    if (!tls_ && !bound.address.starts_with("127.") && bound.address != "::1") {
      log_event("warning", {{"service", name},
                            {"text", "Without TLS, passwords and rows cross the network as they are"}});
    }
    listeners_.emplace_back(name, std::move(socket), std::move(service), limits_, tls_);
  }

  void add_socket(Descriptor socket, std::unique_ptr<Service> service) {
    listeners_.emplace_back("socket", std::move(socket), std::move(service), limits_, std::nullopt);
  }

 private:
  const Limits limits_;
  std::optional<net::TlsContext> tls_;
  std::list<Listener> listeners_;
};

void serve(Options options) {
  prepare_process();
  allow_mapped_reads();
  web::History history;
  Engine engine({.warehouse = options.warehouse,
                 .settings = engine_settings(options),
                 .hooks = {statement_log(), options.web_port ? history.hooks() : StatementHooks()}});
  options.warehouse = engine.warehouse();
  const WarehouseClaim claim(options.warehouse);
  const Users users(options);
  const Daemon daemon{.options = options, .users = users, .engine = engine};

  Listeners listeners(options);
  if (options.hs2_port) {
    listeners.add_port("hs2", options.address, *options.hs2_port, make_hs2_service(daemon));
  }
  if (options.metastore_port) {
    listeners.add_port("metastore", options.metastore_address, *options.metastore_port,
                       make_metastore_service(daemon));
  }
  if (options.web_port) {
    listeners.add_port("web", options.address, *options.web_port, make_web_service(daemon, history));
  }
  listeners.add_socket(claim.listen_for_shells(), make_socket_service(daemon));

  log_event("ready", {{"warehouse", options.warehouse}, {"version", std::string(version())}});
  notify_supervisor("READY=1");
  log_event("stopping", {{"signal", await_stop_signal()}});
  notify_supervisor("STOPPING=1");
  for (const StatementMonitor& statement : engine.statements()) {
    statement.cancel();
  }
}

int run(const Options& options) {
  if (options.answer) {
    fmt::print("{}", *options.answer);
    return EXIT_SUCCESS;
  }
  if (!options.imported_metastore.empty()) {
    const Engine engine({.warehouse = options.warehouse, .settings = engine_settings(options)});
    return import_metastore(engine, options) ? EXIT_SUCCESS : EXIT_FAILURE;
  }
  serve(options);
  log_event("stopped");
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace hq::server

int main(int argc, char** argv) {
  try {
    return hq::server::run(hq::server::parse_options(argc, argv));
  } catch (const std::invalid_argument& problem) {
    fmt::print(stderr, "hqd: {}\nTry 'hqd --help'.\n", problem.what());
    return hq::server::usage_status;
  } catch (const std::exception& problem) {
    fmt::print(stderr, "hqd: {}\n", problem.what());
    return EXIT_FAILURE;
  }
}
