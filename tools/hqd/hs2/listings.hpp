#pragma once

#include "hq/session.hpp"
#include "tools/hqd/hs2/result_rows.hpp"

// The results of the metadata calls, with the columns that java.sql.DatabaseMetaData names. A schema is a
// database, and there are no catalogs.
namespace hq::server {

ResultRows list_types(const Session& session, const wire::SessionRequest& request);
ResultRows list_catalogs(const Session& session, const wire::SessionRequest& request);
ResultRows list_table_types(const Session& session, const wire::SessionRequest& request);
ResultRows list_schemas(const Session& session, const wire::ListingRequest& request);
ResultRows list_tables(const Session& session, const wire::ListingRequest& request);
ResultRows list_columns(const Session& session, const wire::ColumnsRequest& request);
ResultRows list_functions(const Session& session, const wire::ListingRequest& request);
ResultRows list_primary_keys(const Session& session, const wire::ListingRequest& request);
ResultRows list_foreign_keys(const Session& session, const wire::CrossReferenceRequest& request);

}  // namespace hq::server
