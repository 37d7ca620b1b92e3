#pragma once

#include <string>

#include "actors/messages/table.hpp"
#include "core/statement_context.hpp"

namespace hq {

constexpr std::string_view staging_prefix = "/.hq-staging-";
/// Of the folders in a staging folder that the attempts of tasks on Spark write to.
constexpr std::string_view attempt_prefix = ".attempt-";

/// Names the hidden folder, inside the table's own, that a statement's sink writes to. It creates nothing.
std::string staging_folder(const Table& table, const StatementContext& context, size_t sink_number);

}  // namespace hq
