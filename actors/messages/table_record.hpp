#pragma once

#include <string>
#include <string_view>

#include "actors/messages/catalog.hpp"

// Databases, tables and partitions as records (record.hpp). A location within `root` is kept relative to it,
// so that `root` can be moved. docs/warehouse.md lists the fields.
namespace hq {

std::string encode_database(const Database& database, std::string_view root);
std::string encode_table(const Table& table, std::string_view root);
std::string encode_partition(const Partition& partition, std::string_view root);

Database decode_database(std::string_view bytes, std::string_view root);
Table decode_table(std::string_view bytes, std::string_view root);
Partition decode_partition(std::string_view bytes, std::string_view root);

std::string encode_role(const Role& role);
Role decode_role(std::string_view bytes);

}  // namespace hq
