#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "actors/messages/catalog.hpp"
#include "actors/messages/statement_plan.hpp"
#include "parser/ast/statement.hpp"

namespace hq {

/// Any statement but a query, an INSERT, UPDATE, DELETE or MERGE, a CREATE TABLE AS and an EXPLAIN. The plan
/// has `ddl`, and `result_fields` if the statement returns rows.
StatementPlan analyze_ddl(const ast::Statement& statement, const StatementContext& context, Catalog& catalog);

/// The table that a CREATE TABLE AS makes of its query's columns, for a `Destination::Kind::new_table`. Null
/// when IF NOT EXISTS leaves nothing to do.
TablePtr table_for_query(const ast::CreateTable& create, std::span<const Field> columns,
                         const StatementContext& context, Catalog& catalog);

/// The nameless table of an INSERT OVERWRITE DIRECTORY.
TablePtr table_for_directory(const ast::DirectoryDestination& directory, std::span<const Field> columns,
                             const StatementContext& context);

/// Applies a ROW FORMAT clause, as of a TRANSFORM, to `format`.
void apply_row_format(const ast::RowFormat& clause, StorageFormat& format, const StatementContext& context);

/// A PARTITION clause as `Destination::partition` holds it: for each of the table's keys, its value in the
/// canonical text of the key's type, or nothing if the clause gives none. Throws for a name that is no key or
/// is repeated, and for a value that does not fit.
std::vector<std::optional<std::string>> partition_values(const ast::PartitionSpec& spec, const Table& table,
                                                         const StatementContext& context);

}  // namespace hq
