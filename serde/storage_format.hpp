#pragma once

#include <map>
#include <string>

namespace hq {

using Properties = std::map<std::string, std::string>;

/// How a table's files are read and written, by the names of Hive's Java classes.
struct StorageFormat {
  std::string serde = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
  std::string input_format = "org.apache.hadoop.mapred.TextInputFormat";
  std::string output_format = "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat";
  /// `field.delim` and the like.
  Properties properties;

  friend bool operator==(const StorageFormat&, const StorageFormat&) = default;
};

}  // namespace hq
