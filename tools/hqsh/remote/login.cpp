#include "tools/hqsh/remote/login.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace hq {
namespace {

std::string password_in(const std::string& path) {
  std::ifstream file(path);
  if (!file) {
    throw Error(ErrorKind::execution, fmt::format("Cannot read {}: {}", path, std::strerror(errno)));
  }
  std::string line;
  std::getline(file, line);
  return line.substr(0, line.find('\r'));
}

std::string ask_password(const std::string& user) {
  const char* typed =
      isatty(STDIN_FILENO) == 1 ? getpass(fmt::format("Password for {}: ", user).c_str()) : nullptr;
  if (typed == nullptr) {
    throw std::invalid_argument("-u needs a password: give -w FILE or -p PASSWORD");
  }
  return typed;
}

}  // namespace

ServerUrl url_with_login(const Options& options) {
  ServerUrl url = parse_server_url(*options.url);
  url.user = options.user.value_or(url.user.value_or("hq"));
  if (options.password_file) {
    url.password = password_in(*options.password_file);
  } else if (options.password) {
    url.password = options.password;
  } else if (!url.password) {
    url.password = ask_password(*url.user);
  }
  for (const auto& [name, value] : options.settings) {
    url.configuration["set:hiveconf:" + name] = value;
  }
  for (const auto& [name, value] : options.variables) {
    url.configuration["set:hivevar:" + name] = value;
  }
  return url;
}

}  // namespace hq
