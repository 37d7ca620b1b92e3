#pragma once

#include <string_view>

#include "actors/driver/session_state.hpp"

// What of commands, settings and variables is for administrators only. These may wait for the catalog.
namespace hq {

/// The setting with which a local session tries another user's privileges.
inline constexpr const char* run_as_setting = "hq.run.as";

bool is_administrator(const SessionState& session);
/// `action` completes "only an administrator may".
void require_administrator(const SessionState& session, std::string_view action);

/// Throws unless the session may set or reset it.
void check_setting_change(const SessionState& session, std::string_view name);
/// Whether only an administrator may see its value.
bool is_secret_setting(std::string_view name);

/// Whether it says where Spark or HDFS is, or what Spark starts. Anyone may set it, as Hive's scripts do, but
/// it acts only for an administrator.
bool is_cluster_setting(std::string_view name);

}  // namespace hq
