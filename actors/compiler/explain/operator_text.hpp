#pragma once

#include <span>
#include <string>
#include <vector>

#include "actors/messages/logical_plan.hpp"

// How operators read in both forms of EXPLAIN.
namespace hq {

/// A title, then the lines that stand one step further in.
using OperatorText = std::vector<std::string>;

/// Lines with indentation.
class Outline {
 public:
  void add(size_t depth, const std::string& line) { lines_.push_back(std::string(2 * depth, ' ') + line); }
  void add(size_t depth, const OperatorText& text);
  size_t size() const { return lines_.size(); }
  std::vector<std::string> finish() { return std::move(lines_); }

 private:
  std::vector<std::string> lines_;
};

/// `key (type: int), value (type: string)`.
std::string typed_list(std::span<const ExprPtr> exprs);
std::string typed_list(std::span<const Column> columns);
std::string output_names(std::span<const Column> columns);
std::string statistics_line(double rows, std::span<const Column> columns);
/// `Left Outer Join 0 to 1`.
std::string join_title(JoinKind kind);
/// The lines for keys and their order.
std::vector<std::string> sort_lines(std::span<const SortKey> keys);
/// The lines that name a table and its format.
std::vector<std::string> table_lines(const Table& table);

/// Without the scan's filters.
OperatorText describe(const TableScan& scan);
OperatorText describe(const Values& values);
OperatorText describe(const Filter& filter);
OperatorText describe(const Select& select);
OperatorText describe(const Expand& expand);
OperatorText describe(const LateralView& view);
OperatorText describe(const Window& window);
OperatorText describe(const Script& script);
OperatorText describe(const Limit& limit);
OperatorText describe(const GroupBy& group_by);
OperatorText describe(const FileSink& sink);

void append(std::vector<std::string>& lines, const std::vector<std::string>& more);

}  // namespace hq
