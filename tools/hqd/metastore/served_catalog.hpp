#pragma once

#include <string>
#include <vector>

#include "hq/catalog.hpp"
#include "metastore_types.h"
#include "tools/hqd/metastore/calls.hpp"

namespace hq::hms {

using Text = const std::string&;
using Texts = const std::vector<std::string>&;

/// The catalog for one client's calls, which it outlives.
struct ServedCatalog {
  CatalogClient catalog;
  /// For the log.
  std::string peer;

  /// These take a database's name as it travels, and throw for what is missing.
  DatabaseDefinition database(Text name) const;
  TableDefinition table(Text database, Text name) const;

  void log_change(std::string_view change, Text database, Text table = {}) const;
};

DroppedFiles dropped_files(bool delete_files, const Hints& hints);

/// A client without a password must not choose the code that hqd loads: throws if `after` gives such a
/// property another value than `before`.
void refuse_new_code(const NamedValues& before, const NamedValues& after);

// One function a file.
void add_database_calls(Dispatcher& calls, const ServedCatalog& served);
void add_table_calls(Dispatcher& calls, const ServedCatalog& served);
void add_partition_calls(Dispatcher& calls, const ServedCatalog& served);

/// Those of `names` that match one of the patterns, which `|` separates and in which `*` is any text.
std::vector<std::string> matching_names(std::vector<std::string> names, Text patterns);

}  // namespace hq::hms
