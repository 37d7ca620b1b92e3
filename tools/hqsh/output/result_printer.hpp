#pragma once

#include <cstdint>
#include <memory>

#include "tools/hqsh/connection.hpp"

namespace hq {

enum class OutputFormat : uint8_t { tsv, csv, json, table };

/// Writes one result to standard output.
class ResultPrinter {
 public:
  virtual ~ResultPrinter() = default;
  virtual void print(const Rows& rows) = 0;
  /// After the last batch of a statement that has succeeded.
  virtual void finish() {}
};

std::unique_ptr<ResultPrinter> make_printer(OutputFormat format, const ResultShape& shape,
                                            Connection& session);

}  // namespace hq
