#include "tools/hqd/web/sign_ins.hpp"

#include <openssl/sha.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "tools/hqd/random_bytes.hpp"
#include "tools/hqd/web/refusal.hpp"

namespace hq::server::web {
namespace {

constexpr size_t token_bytes = 32;
constexpr size_t console_id_bytes = 8;
constexpr size_t sign_ins_per_user = 16;
constexpr size_t consoles_per_sign_in = 16;
constexpr std::chrono::hours longest_absence{12};
constexpr std::chrono::seconds sweep_interval{30};

/// The time that a look-up takes then tells nothing of any token.
std::string key_of(const std::string& token) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return digest;
}

Refusal not_signed_in() {
  return {Status::unauthorized, "Sign in first."};
}

}  // namespace

SignIns::SignIns(const Daemon& daemon)
    : daemon_(daemon), sweeper_([this](const std::stop_token& stop) {
        std::mutex unshared;
        std::condition_variable_any stopping;
        std::unique_lock lock(unshared);
        const auto interval = std::min(sweep_interval, daemon_.options.limits.idle);
        while (!stopping.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
          end_idle();
        }
      }) {}

std::string SignIns::sign_in(const std::string& user, const std::string& password, const std::string& peer) {
  // The stamp comes first: a password that changes in between then ends this sign-in.
  SignIn entry{.user = user, .password_stamp = daemon_.users.password_stamp(user)};
  if (!daemon_.users.accepts(user, password, peer)) {
    throw Refusal(Status::unauthorized, "The user or the password is wrong.");
  }
  std::string token = hexadecimal(random_bytes(token_bytes));
  decltype(by_key_)::node_type displaced;
  const std::scoped_lock lock(mutex_);
  std::multimap<Clock::time_point, std::string> own;
  for (const auto& [key, other] : by_key_) {
    if (other.user == user) {
      own.emplace(other.used, key);
    }
  }
  if (own.size() >= sign_ins_per_user) {
    displaced = by_key_.extract(own.begin()->second);
  }
  by_key_.emplace(key_of(token), std::move(entry));
  return token;
}

Visitor SignIns::visitor(const std::string& token) {
  const std::string key = key_of(token);
  decltype(by_key_)::node_type outdated;
  const std::scoped_lock lock(mutex_);
  SignIn& entry = find(key);
  if (daemon_.users.password_stamp(entry.user) != entry.password_stamp) {
    outdated = by_key_.extract(key);
    throw not_signed_in();
  }
  entry.used = Clock::now();
  return {entry.user, key};
}

void SignIns::sign_out(const Visitor& visitor) {
  decltype(by_key_)::node_type ended;
  const std::scoped_lock lock(mutex_);
  ended = by_key_.extract(visitor.key);
}

std::string SignIns::add_console(const Visitor& visitor, Session session) {
  const auto console = std::make_shared<Console>(std::move(session));
  Consoles::node_type displaced;
  const std::scoped_lock lock(mutex_);
  Consoles& consoles = find(visitor.key).consoles;
  if (consoles.size() >= consoles_per_sign_in) {
    // Nobody tells us that a tab was closed.
    const auto oldest = std::ranges::min_element(consoles, {}, [](const auto& entry) {
      return entry.second->idle_since().value_or(Clock::time_point::max());
    });
    if (!oldest->second->idle_since()) {
      throw Refusal(Status::too_many, "Too many tabs are running statements. Cancel one under History.");
    }
    displaced = consoles.extract(oldest);
  }
  return consoles.emplace(hexadecimal(random_bytes(console_id_bytes)), console).first->first;
}

std::shared_ptr<Console> SignIns::console(const Visitor& visitor, const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const Consoles& consoles = find(visitor.key).consoles;
  const auto found = consoles.find(id);
  if (found == consoles.end()) {
    throw Refusal(
        Status::gone,
        "This tab's session had ended, with its settings, current database and temporary tables. Nothing "
        "was run. A new session has begun.");
  }
  return found->second;
}

void SignIns::cancel_all() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [key, entry] : by_key_) {
    for (const auto& [id, console] : entry.consoles) {
      console->cancel();
    }
  }
}

SignIns::SignIn& SignIns::find(const std::string& key) {
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) {
    throw not_signed_in();
  }
  return found->second;
}

void SignIns::end_idle() {
  const Clock::time_point now = Clock::now();
  std::vector<std::shared_ptr<Console>> ended;
  const std::scoped_lock lock(mutex_);
  for (auto& [key, entry] : by_key_) {
    for (const auto& [id, console] : Consoles(entry.consoles)) {
      if (now - console->idle_since().value_or(now) > daemon_.options.limits.idle) {
        ended.push_back(console);
        entry.consoles.erase(id);
      }
    }
  }
  std::erase_if(by_key_, [&](const auto& entry) {
    return entry.second.consoles.empty() && now - entry.second.used > longest_absence;
  });
}

}  // namespace hq::server::web
