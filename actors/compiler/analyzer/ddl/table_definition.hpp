#pragma once

#include <span>
#include <string>
#include <vector>

#include "actors/compiler/analyzer/ddl/statements.hpp"

// The parts of a table's definition that CREATE and ALTER share. Each function throws a semantic error for
// what Hive would refuse.
namespace hq {

void check_database_name(const ast::Name& name);
void check_table_name(const ast::TableName& name);

ast::TableKind kind_in_statements(const Table& table);
/// Throws unless the table is what an ALTER or a DROP calls it.
void check_table_kind(const Table& table, ast::TableKind named, std::string_view verb, SourceRange range);
/// `action` is as "loaded".
void refuse_materialized_view(const Table& table, std::string_view action, Position position);

/// A table that has its name, its owner and its time of creation, in a database that exists.
Table named_table(const ast::TableName& name, const DdlAnalysis& analysis);

/// The path that a statement names. A relative one starts at `base`, or else at the working directory.
std::string user_location(std::string_view text, const StatementContext& context, std::string_view base = {});
/// For SET LOCATION, which takes no relative path.
std::string absolute_user_location(std::string_view text, const StatementContext& context);

void set_properties(Properties& properties, const ast::Properties& clause);
/// Also acts on `EXTERNAL`.
void set_table_properties(Table& table, const ast::Properties& clause);

TableColumn column_of(const ast::ColumnDefinition& definition);
std::vector<TableColumn> columns_of(const ast::ColumnDefinitions& definitions);
/// The place of a column that a statement names.
size_t place_of_column(std::span<const TableColumn> columns, const ast::Name& name,
                       ErrorCode code = ErrorCode::invalid_column);

Bucketing bucketing_of(const ast::Buckets& clause, std::span<const TableColumn> columns);
int bucket_count_of(int64_t count);
Skew skew_of(const ast::Skew& clause, std::span<const TableColumn> columns);

/// Checks names and types of the columns, and that the format can hold them. `storage` is the table's own, or
/// that of a partition.
void check_definition(const Table& table, const StorageDescriptor& storage);

// formats.cpp
/// The format of a table whose statement names none.
StorageFormat default_format(bool external, const Settings& settings);
void apply_file_format(const ast::FileFormat& clause, StorageFormat& format, const Settings& settings);

// table_constraints.cpp
void add_constraints(const ast::Constraints& clauses, Table& table, const DdlAnalysis& analysis);
/// Throws if a default or a check no longer fits the table's columns.
void check_constraint_expressions(const Table& table, const DdlAnalysis& analysis);

// view_definition.cpp
StatementPlan plan_view_query(const TablePtr& view, const ast::Query& query, const DdlAnalysis& analysis);

}  // namespace hq
