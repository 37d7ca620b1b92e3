#include "tools/hqd/users.hpp"

#include <crypt.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>
#include <mutex>
#include <tuple>

#include "core/ascii.hpp"
#include "core/descriptor.hpp"
#include "tools/hqd/log.hpp"
#include "tools/hqd/random_bytes.hpp"

namespace hq::server {
namespace {

constexpr size_t password_bytes = 16;
constexpr size_t bcrypt_length = 60;
constexpr size_t longest_logged_user = 100;

struct Account {
  std::string bcrypt_hash;
  /// A fast, salted digest of the password, once that is known.
  std::string digest;
};

using Accounts = std::map<std::string, Account, std::less<>>;
using FileVersion = std::tuple<ino_t, off_t, time_t, long>;

FileVersion version_of(const std::string& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return {status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

std::runtime_error file_problem(std::string_view action, const std::string& path) {
  return std::runtime_error(fmt::format("Cannot {} {}: {}", action, path, std::strerror(errno)));
}

bool same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

bool is_bcrypt(std::string_view hash) {
  return hash.size() == bcrypt_length &&
         (hash.starts_with("$2y$") || hash.starts_with("$2b$") || hash.starts_with("$2a$"));
}

bool matches_bcrypt(std::string_view password, const std::string& hash) {
  const auto work = std::make_unique<crypt_data>();
  const char* computed =
      crypt_rn(std::string(password).c_str(), hash.c_str(), work.get(), sizeof(crypt_data));
  return computed != nullptr && password.find('\0') == std::string_view::npos && same_secret(computed, hash);
}

Accounts read_htpasswd(const std::string& path) {
  std::ifstream file(path);
  Accounts accounts;
  size_t number = 0;
  for (std::string text; std::getline(file, text);) {
    ++number;
    const std::vector<std::string_view> parts = split(trim(text), ':');
    if (trim(text).empty() || parts[0].starts_with('#')) {
      continue;
    }
    if (parts.size() < 2 || parts[0].empty() || !is_bcrypt(parts[1])) {
      throw std::runtime_error(fmt::format(
          "{}, line {}: expected USER:HASH with a bcrypt hash, as `htpasswd -B` writes", path, number));
    }
    accounts.emplace(parts[0], Account{.bcrypt_hash = std::string(parts[1])});
  }
  if (!file.eof()) {
    throw file_problem("read", path);
  }
  return accounts;
}

/// The file appears whole or not at all.
void make_password_file(const std::string& path) {
  const std::string line = hexadecimal(random_bytes(password_bytes)) + "\n";
  const std::string draft = path + ".new";
  unlink(draft.c_str());
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file.is_open() || write(file.get(), line.data(), line.size()) != std::ssize(line) ||
      fsync(file.get()) != 0 || rename(draft.c_str(), path.c_str()) != 0) {
    throw file_problem("write", path);
  }
}

std::string read_password_file(const std::string& path) {
  struct stat status{};
  std::ifstream file(path);
  if (!file || stat(path.c_str(), &status) != 0) {
    throw file_problem("read", path);
  }
  std::string line;
  std::getline(file, line);
  if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0 || trim(line).empty()) {
    throw std::runtime_error(fmt::format(
        "{} is empty or open to other users: delete it, and hqd makes a new one as it starts", path));
  }
  return std::string(trim(line));
}

}  // namespace

struct Users::State {
  std::string digest_of(std::string_view password) const {
    const std::string salted = salt + std::string(password);
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    SHA256(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(),
           reinterpret_cast<unsigned char*>(digest.data()));
    return digest;
  }

  void load() {
    version = version_of(path);
    accounts.clear();
    if (is_htpasswd) {
      accounts = read_htpasswd(path);
    } else {
      accounts[std::string(default_user)].digest = digest_of(read_password_file(path));
    }
  }

  /// A file that has gone bad lets nobody in: it may have been changed to lock someone out.
  void reload_if_changed() {
    if (version_of(path) != version) {
      try {
        load();
      } catch (const std::runtime_error& problem) {
        log_event("bad-users-file", {{"reason", problem.what()}});
      }
    }
  }

  bool accepts(std::string_view user, std::string_view password) {
    const std::string digest = digest_of(password);
    std::unique_lock lock(mutex);
    reload_if_changed();
    auto found = accounts.find(user);
    const bool is_known = found != accounts.end();
    if (is_known && same_secret(found->second.digest, digest)) {
      return true;
    }
    if (!is_htpasswd || accounts.empty()) {
      return false;
    }
    // An unknown user takes as long to refuse as a wrong password.
    const std::string hash = (is_known ? found : accounts.begin())->second.bcrypt_hash;
    lock.unlock();
    std::unique_lock turn(hashing);
    const bool matches = matches_bcrypt(password, hash);
    turn.unlock();
    lock.lock();
    found = accounts.find(user);
    if (!matches || !is_known || found == accounts.end() || found->second.bcrypt_hash != hash) {
      return false;
    }
    found->second.digest = digest;
    return true;
  }

  std::string path;
  bool is_htpasswd = false;
  const std::string salt = random_bytes(password_bytes);
  /// Guessing passwords may keep one core busy, and no more.
  std::mutex hashing;
  std::mutex mutex;
  FileVersion version;
  Accounts accounts;
};

Users::Users(const Options& options) : state_(std::make_unique<State>()) {
  state_->is_htpasswd = options.users_file.has_value();
  state_->path = options.users_file.value_or(options.warehouse + "/.hq/password");
  if (!state_->is_htpasswd && access(state_->path.c_str(), F_OK) != 0) {
    make_password_file(state_->path);
    log_event("made-password", {{"user", std::string(default_user)}, {"file", state_->path}});
  }
  state_->load();
}

Users::~Users() = default;

bool Users::accepts(std::string_view user, std::string_view password, std::string_view peer) const {
  const bool is_accepted = state_->accepts(user, password);
  if (!is_accepted) {
    log_event("login-refused",
              {{"user", std::string(user.substr(0, longest_logged_user))}, {"peer", std::string(peer)}});
  }
  return is_accepted;
}

std::string Users::password_stamp(std::string_view user) const {
  const std::scoped_lock lock(state_->mutex);
  state_->reload_if_changed();
  const auto found = state_->accounts.find(user);
  if (found == state_->accounts.end()) {
    return "";
  }
  return state_->is_htpasswd ? found->second.bcrypt_hash : found->second.digest;
}

}  // namespace hq::server
