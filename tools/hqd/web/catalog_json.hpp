#pragma once

#include <string>

#include "hq/session.hpp"
#include "tools/hqd/web/statement_json.hpp"

// Tables as the page reads them, with the privileges of the session's user.
namespace hq::server::web {

Json columns_json(const Session& session, const std::string& database, const std::string& table);
/// With the columns, the definition, and the first partitions of a table that has partition keys.
Json table_json(const Session& session, const std::string& database, const std::string& table);

}  // namespace hq::server::web
