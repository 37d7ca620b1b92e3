#pragma once

#include <cstdint>
#include <memory>

#include "actors/driver/statement.hpp"
#include "core/settings.hpp"

namespace hq {

enum class OutputFormat : uint8_t { tsv, csv, json, table };

/// Writes one result to standard output.
class ResultPrinter {
 public:
  virtual ~ResultPrinter() = default;
  virtual void print(const Batch& batch) = 0;
  /// After the last batch of a statement that has succeeded.
  virtual void finish() {}
};

std::unique_ptr<ResultPrinter> make_printer(OutputFormat format, const ResultShape& shape,
                                            const Settings& settings);

}  // namespace hq
