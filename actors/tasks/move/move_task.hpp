#pragma once

#include <span>

#include "actors/messages/catalog.hpp"
#include "actors/messages/storage_operators.hpp"

namespace hq {

/// Creates the staging folders, so that they are removed even if this process dies. Call it before any task
/// writes.
void prepare_staging(std::span<const Destination> destinations, Catalog& catalog,
                     const StatementContext& context);

/// Syncs the staged files and moves them into their tables, all or none, and removes the staging folders.
/// Under `hq.strict.data` it first throws the statement's first warning.
void publish(std::span<const Destination> destinations, Catalog& catalog, const StatementContext& context);

/// Removes the staging folders after any failure, of the two calls above too. No task may still be writing.
void discard(std::span<const Destination> destinations, Catalog& catalog,
             const StatementContext& context) noexcept;

}  // namespace hq
