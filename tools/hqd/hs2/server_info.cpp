#include "tools/hqd/hs2/server_info.hpp"

#include <fmt/core.h>

#include "core/ascii.hpp"
#include "hq/engine.hpp"
#include "hq/script.hpp"
#include "tools/hqd/hs2/call_refusal.hpp"

namespace hq::server {
namespace {

enum class InfoType : int32_t {
  server_name = 13,
  search_pattern_escape = 14,
  dbms_name = 17,
  dbms_version = 18,
  data_source_read_only = 25,
  identifier_quote = 29,
  max_column_name_length = 30,
  max_schema_name_length = 32,
  max_table_name_length = 35,
  user_name = 47,
  keywords = 10006,
};

// What Hive answers.
constexpr int64_t longest_name = 128;

wire::InfoValue text_info(const std::string& text) {
  wire::InfoValue value;
  value.__set_text(text);
  return value;
}

}  // namespace

wire::InfoValue server_info(int32_t type, const std::string& user) {
  switch (static_cast<InfoType>(type)) {
    // Tools choose their dialect by these three.
    case InfoType::server_name:
      return text_info("Hive");
    case InfoType::dbms_name:
      return text_info("Apache Hive");
    case InfoType::dbms_version:
      return text_info(fmt::format("3.1.3-hq-{}", version()));
    case InfoType::search_pattern_escape:
      return text_info("\\");
    case InfoType::data_source_read_only:
      return text_info("N");
    case InfoType::identifier_quote:
      return text_info("`");
    case InfoType::user_name:
      return text_info(user);
    case InfoType::keywords:
      return text_info(join(keywords(), ","));
    case InfoType::max_column_name_length:
    case InfoType::max_schema_name_length:
    case InfoType::max_table_name_length: {
      wire::InfoValue value;
      value.__set_length(longest_name);
      return value;
    }
  }
  throw CallRefusal(fmt::format("Unrecognized GetInfoType value: {}", type));
}

}  // namespace hq::server
