#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/table.hpp"
#include "core/statement_context.hpp"

namespace hq {

struct CatalogRequest;
struct CatalogReply;

struct Database {
  std::string name;
  std::string comment;
  /// An absolute path, under which new tables get their folders.
  std::string location;
  std::string owner;
  /// "USER", "ROLE" or "GROUP".
  std::string owner_kind = "USER";
  Properties properties;
  /// They hold for all its tables.
  Grants grants;
};

struct Macro {
  std::string name;
  std::vector<Field> parameters;
  /// The expression as written.
  std::string body;
};

using DatabasePtr = std::shared_ptr<const Database>;
using MacroPtr = std::shared_ptr<const Macro>;

/// The catalog as one session sees it. Each call waits for the catalog actor's answer, and throws what the
/// actor threw. Names are in lower case, and lists are sorted by name. One thread uses it at a time.
class Catalog {
 public:
  using Channel = std::function<std::shared_ptr<const CatalogReply>(std::shared_ptr<const CatalogRequest>)>;

  Catalog(Channel channel, ContextPtr context);

  const StatementContext& context() const { return *context_; }

  /// Null if there is none.
  DatabasePtr find_database(std::string_view name);
  /// Throws a semantic error that names the nearest database if there is none.
  DatabasePtr database(std::string_view name, Position position = {});
  std::vector<std::string> database_names();

  /// A table or a view, or null. The session's temporary tables hide others. Here and below, an empty
  /// `database` is the current one.
  TablePtr find_table(std::string_view database, std::string_view name);
  /// Throws a semantic error that names the nearest table if there is none.
  TablePtr table(std::string_view database, std::string_view name, Position position = {});
  /// Of tables, views and the session's temporary tables.
  std::vector<std::string> table_names(std::string_view database);

  std::vector<PartitionPtr> partitions(const Table& table);
  /// Null if there is none. There is one value a partition key.
  PartitionPtr find_partition(const Table& table, std::span<const std::string> values);

  std::vector<MacroPtr> macros();

  /// Drops the session's macros and temporary tables, with their files.
  void end_session();

  /// Sends any of the requests in catalog_requests.hpp.
  std::shared_ptr<const CatalogReply> ask(CatalogRequest request);

 private:
  std::string database_or_current(std::string_view database) const;

  Channel channel_;
  ContextPtr context_;
};

}  // namespace hq
