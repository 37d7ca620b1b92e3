#pragma once

#include "actors/messages/table.hpp"

// Hive's property `transactional`. Any table of hq's takes UPDATE and DELETE, so the property changes little;
// it is held to Hive's rules so that a definition stays valid there.
namespace hq {

bool is_transactional(const Table& table);
bool is_insert_only(const Table& table);

/// Spells the properties as Hive does, and throws for a table that Hive would not let be transactional.
/// `before` is null for a new table.
void settle_transactional(Table& table, const Table* before);

}  // namespace hq
