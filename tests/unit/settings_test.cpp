#include "core/settings.hpp"

#include <boost/test/unit_test.hpp>
#include <set>

#include "core/error.hpp"

namespace hq {

BOOST_AUTO_TEST_SUITE(settings)

BOOST_AUTO_TEST_CASE(each_is_declared_once_with_a_default_of_its_type) {
  std::set<std::string_view> names;
  for (const SettingDeclaration& declaration : declared_settings()) {
    BOOST_TEST(names.insert(declaration.name).second, declaration.name << " is declared twice");
    BOOST_CHECK_NO_THROW(
        Settings().set(std::string(declaration.name), std::string(declaration.default_value)));
  }
}

BOOST_AUTO_TEST_CASE(sizes_take_units) {
  Settings settings;
  settings.set("hq.memory.limit", "3 MB");
  BOOST_TEST(settings.integer("hq.memory.limit") == 3 * 1024 * 1024);
  settings.set("hq.memory.limit", "2k");
  BOOST_TEST(settings.integer("hq.memory.limit") == 2048);
  settings.set("hq.memory.limit", "17");
  BOOST_TEST(settings.integer("hq.memory.limit") == 17);
}

BOOST_AUTO_TEST_CASE(a_refused_value_leaves_the_old_one) {
  Settings settings;
  settings.set("hq.memory.limit", "1kb");
  for (const char* value : {"", "-1", "1.5gb", "1xb", "9999999999tb"}) {
    BOOST_CHECK_THROW(settings.set("hq.memory.limit", value), Error);
  }
  BOOST_TEST(settings.integer("hq.memory.limit") == 1024);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
