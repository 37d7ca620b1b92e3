#include "core/warnings.hpp"

#include <mutex>
#include <string_view>
#include <unordered_map>

namespace hq {

struct Warnings::State {
  std::mutex mutex;
  std::vector<Warning> warnings;
  std::unordered_map<std::string, size_t> index_of_key;
};

Warnings::Warnings() : state_(std::make_unique<State>()) {}

Warnings::~Warnings() = default;

void Warnings::add(Warning warning) {
  const std::scoped_lock lock(state_->mutex);
  const std::string& key = warning.key.empty() ? warning.text : warning.key;
  const auto [entry, is_new] = state_->index_of_key.try_emplace(key, state_->warnings.size());
  if (is_new) {
    state_->warnings.push_back(std::move(warning));
    return;
  }
  Warning& known = state_->warnings[entry->second];
  const uint64_t count = known.count + warning.count;
  if (warning.rank < known.rank) {
    known = std::move(warning);
  }
  known.count = count;
}

bool Warnings::would_lead(const std::string& key, uint64_t rank) const {
  const std::scoped_lock lock(state_->mutex);
  const auto entry = state_->index_of_key.find(key);
  return entry == state_->index_of_key.end() || rank < state_->warnings[entry->second].rank;
}

std::vector<Warning> Warnings::merged() const {
  constexpr std::string_view placeholder = "{count}";
  std::vector<Warning> warnings = unfilled();
  for (Warning& warning : warnings) {
    if (const size_t at = warning.text.find(placeholder); at != std::string::npos) {
      warning.text.replace(at, placeholder.size(), std::to_string(warning.count));
    }
  }
  return warnings;
}

std::vector<Warning> Warnings::unfilled() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->warnings;
}

void Warnings::raise() const {
  const std::vector<Warning> warnings = merged();
  if (!warnings.empty()) {
    const Warning& first = warnings.front();
    throw execution_error(first.text + " (an error because hq.strict.data is true)").at(first.position);
  }
}

}  // namespace hq
