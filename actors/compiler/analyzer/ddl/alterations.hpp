#pragma once

#include "actors/compiler/analyzer/ddl/statements.hpp"

// The actions of ALTER TABLE that alter_table.cpp leaves to other files.
namespace hq {

/// The table that a statement alters.
struct Altered {
  const ast::AlterTable& statement;
  TablePtr table;
  const DdlAnalysis& analysis;
};

// alter_columns.cpp. `storage` is that of `table`, or of one of its partitions.
void alter_columns(const ast::alter::AddColumns& add, Table& table, StorageDescriptor& storage,
                   const DdlAnalysis& analysis);
void alter_columns(const ast::alter::ChangeColumn& change, Table& table, StorageDescriptor& storage,
                   const DdlAnalysis& analysis);

// alter_partitions.cpp
StatementPlan plan_action(const ast::alter::AddPartitions& add, const Altered& altered);
StatementPlan plan_action(const ast::alter::DropPartitions& drop, const Altered& altered);
StatementPlan plan_action(const ast::alter::RenamePartition& rename, const Altered& altered);
StatementPlan plan_action(const ast::alter::ExchangePartition& exchange, const Altered& altered);

}  // namespace hq
