#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"

// The syntax tree. Nodes are plain values that never change once parsed. Ranges count bytes of the text
// given to the parser, so `text.substr(range.offset, range.length)` is a node as it was written.
namespace hq::ast {

/// An identifier, in lower case and without backticks. Empty where an optional one was left out.
struct Name {
  std::string text;
  SourceRange range;

  bool empty() const { return text.empty(); }
};
using Names = std::vector<Name>;

/// `[database.]name`, in lower case: of a table, a view or a function.
struct TableName {
  std::string database;
  std::string name;
  SourceRange range;
};

/// `'key' = 'value'`, in its written case.
struct Property {
  std::string key;
  std::string value;
};
using Properties = std::vector<Property>;

}  // namespace hq::ast
