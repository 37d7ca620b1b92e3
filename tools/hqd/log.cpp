#include "tools/hqd/log.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace hq::server {
namespace {

bool is_control(unsigned char c) {
  return c < ' ' || c == '\x7f';
}

void append_log_value(std::string& line, std::string_view value) {
  const auto needs_quotes = [](char c) {
    return is_control(c) || c == ' ' || c == '"' || c == '\\' || c == '=';
  };
  if (!value.empty() && std::ranges::none_of(value, needs_quotes)) {
    line += value;
    return;
  }
  line += '"';
  for (const char c : value) {
    if (c == '"' || c == '\\') {
      line += {'\\', c};
    } else if (c == '\n') {
      line += "\\n";
    } else if (is_control(c)) {
      line += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      line += c;
    }
  }
  line += '"';
}

}  // namespace

void log_event(std::string_view event, const std::vector<LogField>& fields) {
  using namespace std::chrono;
  const auto now = system_clock::now();
  std::string line = fmt::format("{:%FT%T}.{:03}Z {}", fmt::gmtime(system_clock::to_time_t(now)),
                                 duration_cast<milliseconds>(now.time_since_epoch()).count() % 1000, event);
  for (const auto& [name, value] : fields) {
    line += fmt::format(" {}=", name);
    append_log_value(line, value);
  }
  line += '\n';
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace hq::server
