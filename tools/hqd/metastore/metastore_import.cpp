#include "tools/hqd/metastore/metastore_import.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "core/ascii.hpp"
#include "tools/hqd/metastore/constraints.hpp"
#include "tools/hqd/metastore/conversions.hpp"
#include "tools/net/sockets.hpp"
#include "tools/net/thrift_transport.hpp"

namespace hq::server {
namespace {

using Names = std::vector<std::string>;

constexpr uint16_t usual_metastore_port = 9083;
/// Hive's own client fetches as many at a time.
constexpr size_t partitions_a_call = 300;
constexpr size_t largest_answer = size_t{1} << 30;
constexpr std::chrono::minutes longest_silence{10};
constexpr int32_t knows_insert_only_tables = 2;

std::unique_ptr<net::Connection> connect_to_metastore(const std::string& uri) {
  constexpr std::string_view scheme = "thrift://";
  std::string_view host = uri;
  host.remove_prefix(host.starts_with(scheme) ? scheme.size() : host.size());
  host.remove_suffix(host.ends_with('/') ? 1 : 0);
  uint16_t port = usual_metastore_port;
  if (const size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
    const char* end = host.data() + host.size();
    const auto parsed = std::from_chars(host.data() + colon + 1, end, port);
    host = parsed.ec == std::errc() && parsed.ptr == end ? host.substr(0, colon) : "";
  }
  if (host.empty()) {
    throw std::invalid_argument(fmt::format("--import-metastore takes thrift://HOST:PORT, not '{}'", uri));
  }
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  auto connection = net::connect_tcp(std::string(host), port);
  connection->set_timeout(longest_silence);
  return connection;
}

bool has_true_property(const TableDefinition& table, std::string_view key) {
  const auto found = table.properties.find(key);
  return found != table.properties.end() && equals_ignoring_case(found->second, "true");
}

class MetastoreImport {
 public:
  MetastoreImport(const Engine& engine, const Options& options)
      : options_(options),
        connection_(connect_to_metastore(options.imported_metastore)),
        metastore_(net::binary_protocol(
            std::make_shared<net::ConnectionTransport>(*connection_, largest_answer), largest_answer)),
        catalog_(engine.open_session()) {}

  bool run() {
    for (const std::string& database : metastore_.call<Names>("get_all_databases")) {
      attempt(database, [&] { import_database(database); });
    }
    fmt::print("{} imported, {} already there, {} failed\n", imported_, kept_, failed_);
    return failed_ == 0;
  }

 private:
  /// A lost connection ends the import. Any other failure costs only its table.
  void attempt(const std::string& name, const std::function<void()>& work) {
    const auto report = [&](const std::exception& failure) {
      fmt::print("failed {}: {}\n", name, failure.what());
      ++failed_;
    };
    try {
      work();
    } catch (const Error& failure) {
      report(failure);
    } catch (const hms::CallFailure& failure) {
      report(failure);
    }
  }

  void import_database(const std::string& name) {
    if (!catalog_.find_database(name)) {
      DatabaseDefinition database = hms::from_wire(metastore_.call<hms::Database>("get_database", name));
      // Tables that hq creates later belong in hq's warehouse.
      database.location.clear();
      catalog_.create_database(database);
    }
    const Names present = catalog_.table_names(name);
    for (const std::string& table : metastore_.call<Names>("get_all_tables", name)) {
      if (std::ranges::binary_search(present, table)) {
        fmt::print("kept {}.{}: it is there already\n", name, table);
        ++kept_;
      } else {
        attempt(fmt::format("{}.{}", name, table), [&] { import_table(name, table); });
      }
    }
  }

  void import_table(const std::string& database, const std::string& name) {
    TableDefinition table = hms::from_wire(fetch_table(database, name));
    if (const auto handler = table.properties.find("storage_handler"); handler != table.properties.end()) {
      throw Error(ErrorKind::semantic,
                  fmt::format("The storage handler {} is not supported", handler->second));
    }
    if (table.kind != TableDefinition::Kind::view) {
      make_external(table);
      table.constraints = hms::fetch_constraints(metastore_, table);
    }
    if (has_true_property(table, "transactional")) {
      note_uncommitted_writes(table);
    }
    adapt(table.storage);
    const std::vector<PartitionDefinition> partitions = fetch_partitions(table);
    catalog_.register_table(table, partitions);
    const std::string count =
        table.partition_keys.empty() ? "" : fmt::format(" with {} partitions", partitions.size());
    fmt::print("imported {}.{}{}\n", database, name, count);
    ++imported_;
  }

  /// The files remain Hive's, so a DROP in hq must not remove them.
  static void make_external(TableDefinition& table) {
    table.kind = TableDefinition::Kind::external;
    table.view_text.clear();
    table.properties.erase("external.table.purge");
  }

  void adapt(StorageDefinition& storage) const {
    for (const auto& [from, to] : options_.imported_locations) {
      const std::string_view rest =
          std::string_view(storage.location).substr(std::min(from.size(), storage.location.size()));
      if (storage.location.starts_with(from) &&
          (rest.empty() || rest.starts_with('/') || from.ends_with('/'))) {
        storage.location =
            fmt::format("{}{}{}", to, from.ends_with('/') && !to.ends_with('/') ? "/" : "", rest);
        break;
      }
    }
    // Its fields are numbered by a Java class, which the session's jars must then have.
    if (storage.serde.ends_with(".ThriftDeserializer") &&
        storage.serde_properties.contains("serialization.class") &&
        !storage.serde_properties.contains("thrift.field.ids")) {
      storage.serde_properties.try_emplace("hq.serde.jars");
    }
  }

  hms::Table fetch_table(const std::string& database, const std::string& name) {
    hms::TableRequest request;
    request.database = database;
    request.table = name;
    request.capabilities.values = {knows_insert_only_tables};
    request.__isset.capabilities = true;
    try {
      return metastore_.call<hms::TableReply>("get_table_req", request).table;
    } catch (const hms::CallFailure& failure) {
      if (!failure.is_unknown_call()) {
        throw;
      }
    }
    return metastore_.call<hms::Table>("get_table", database, name);
  }

  std::vector<PartitionDefinition> fetch_partitions(const TableDefinition& table) {
    std::vector<PartitionDefinition> partitions;
    if (table.partition_keys.empty()) {
      return partitions;
    }
    const auto names = metastore_.call<Names>("get_partition_names", table.database, table.name, int16_t{-1});
    for (auto first = names.begin(); first != names.end();) {
      const auto last = first + std::min<ptrdiff_t>(partitions_a_call, names.end() - first);
      for (const hms::Partition& partition : metastore_.call<std::vector<hms::Partition>>(
               "get_partitions_by_names", table.database, table.name, Names(first, last))) {
        adapt(partitions.emplace_back(hms::from_wire(partition)).storage);
      }
      first = last;
    }
    return partitions;
  }

  /// Only the metastore knows which of a transactional table's folders hold rows that were never committed.
  void note_uncommitted_writes(TableDefinition& table) {
    try {
      const auto transactions = metastore_.call<hms::Transactions>("get_open_txns");
      const std::vector<int64_t>& open = transactions.uncommitted;
      hms::WritesRequest request;
      request.tables = {table.database + "." + table.name};
      request.transactions =
          fmt::format("{}:{}:{}:", transactions.latest, open.empty() ? INT64_MAX : std::ranges::min(open),
                      fmt::join(open, ","));
      for (const hms::TableWrites& writes :
           metastore_.call<hms::WritesReply>("get_valid_write_ids", request).tables) {
        table.properties["hq.aborted.write.ids"] = fmt::format("{}", fmt::join(writes.uncommitted, ","));
      }
    } catch (const hms::CallFailure& failure) {
      // Without the property, reading the table warns.
      if (!failure.is_unknown_call()) {
        throw;
      }
    }
  }

  const Options& options_;
  std::unique_ptr<net::Connection> connection_;
  hms::Caller metastore_;
  CatalogClient catalog_;
  size_t imported_ = 0;
  size_t kept_ = 0;
  size_t failed_ = 0;
};

}  // namespace

bool import_metastore(const Engine& engine, const Options& options) {
  return MetastoreImport(engine, options).run();
}

}  // namespace hq::server
