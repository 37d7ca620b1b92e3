#include "tools/hqd/metastore/metastore_service.hpp"

#include "hq/engine.hpp"
#include "tools/hqd/metastore/served_catalog.hpp"
#include "tools/hqd/thrift_server.hpp"

namespace hq::server {
namespace {

class MetastoreService final : public Service {
 public:
  explicit MetastoreService(const Daemon& daemon) : daemon_(daemon) {}

  void serve(net::Connection& connection) override {
    const hms::ServedCatalog served{CatalogClient(daemon_.engine.open_session()), connection.peer()};
    hms::Dispatcher calls;
    hms::add_database_calls(calls, served);
    hms::add_table_calls(calls, served);
    hms::add_partition_calls(calls, served);
    serve_thrift(connection, calls, daemon_.options.limits);
  }

 private:
  const Daemon& daemon_;
};

}  // namespace

std::unique_ptr<Service> make_metastore_service(const Daemon& daemon) {
  return std::make_unique<MetastoreService>(daemon);
}

}  // namespace hq::server
