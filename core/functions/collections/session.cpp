#include <grp.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/functions/arguments.hpp"
#include "core/functions/collections/collections.hpp"

namespace hq {
namespace {

using Lookup = Value (*)(const StatementContext&);

void add_constant(FunctionRegistry& registry, FunctionInfo info, const Type& type, Lookup lookup) {
  registry.add(ScalarFunction{std::move(info), [type, lookup](const CallSite& site) {
                                require_argument_count(site, 0);
                                const Vector value = Vector::constant(type, lookup(site.context), 1);
                                return BoundScalar{
                                    {}, type, [value](std::span<const Vector> /*arguments*/, size_t rows) {
                                      return value.repeat(0, rows);
                                    }};
                              }});
}

Value process_groups(const StatementContext& /*context*/) {
  std::vector<gid_t> ids(static_cast<size_t>(std::max(getgroups(0, nullptr), 0)));
  ids.resize(static_cast<size_t>(std::max(getgroups(static_cast<int>(ids.size()), ids.data()), 0)));
  std::erase(ids, getegid());
  ids.insert(ids.begin(), getegid());
  Value::Values names;
  for (const gid_t id : ids) {
    group entry{};
    group* found = nullptr;
    std::array<char, 16'384> buffer;
    getgrgid_r(id, &entry, buffer.data(), buffer.size(), &found);
    names.emplace_back(found != nullptr ? std::string(found->gr_name) : std::to_string(id));
  }
  return Value(std::move(names));
}

}  // namespace

void add_session_functions(FunctionRegistry& registry) {
  add_constant(registry, {{"current_database"}, "current_database()", "The database that `USE` chose."},
               TypeKind::string, [](const StatementContext& context) { return Value(context.database); });
  add_constant(registry,
               {{"current_user", "logged_in_user"}, "current_user()", "The name of the session's user."},
               TypeKind::string, [](const StatementContext& context) { return Value(context.user); });
  add_constant(registry,
               {{"current_groups"}, "current_groups()", "The operating system's groups that hq runs in."},
               Type::array(TypeKind::string), process_groups);
  add_constant(registry,
               {{"version"}, "version()", "The version of Hive that hq follows, a space, and `hq`."},
               TypeKind::string, [](const StatementContext& /*context*/) { return Value("3.1.3 hq"); });
}

}  // namespace hq
