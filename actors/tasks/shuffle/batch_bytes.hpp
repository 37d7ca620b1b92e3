#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/batch.hpp"

// Batches as bytes, for this process to read again: nothing is checked, and the form may change.
namespace hq {

/// `batch` is flat throughout, as a builder makes it.
std::string batch_to_bytes(const Batch& batch);
/// The strings point into `bytes`, and keep them alive.
Batch batch_from_bytes(std::span<const Type> types, const std::shared_ptr<const std::string>& bytes);

}  // namespace hq
