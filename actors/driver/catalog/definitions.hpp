#pragma once

#include "actors/messages/catalog.hpp"
#include "hq/catalog.hpp"

// Between the catalog's records and the public definitions.
namespace hq {

DatabaseDefinition definition_of(const Database& database);
TableDefinition definition_of(const Table& table);
PartitionDefinition definition_of(const Partition& partition, const Table& table);

/// These throw a semantic error for a definition that the catalog must not hold. `base` gives what the
/// definition lacks or leaves empty.
Database database_from(const DatabaseDefinition& definition, Database base, const StatementContext& context);
Table table_from(const TableDefinition& definition, Table base, const StatementContext& context);
Partition partition_from(const PartitionDefinition& definition, const Table& table, Partition base,
                         const StatementContext& context);

/// Throws unless there is one value for each partition key.
void check_partition_values(const Table& table, const std::vector<std::string>& values);

}  // namespace hq
