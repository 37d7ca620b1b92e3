#include "hq/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actors/driver/host_guard.hpp"
#include "actors/driver/internals.hpp"
#include "actors/driver/session_link.hpp"
#include "hq/script.hpp"

namespace hq {
namespace {

/// What the copies of a `Statement` share.
class StatementOwner {
 public:
  StatementOwner(std::shared_ptr<SessionLink> session, StatementChannelPtr channel)
      : session_(std::move(session)), channel_(std::move(channel)) {}
  StatementOwner(const StatementOwner&) = delete;
  StatementOwner& operator=(const StatementOwner&) = delete;
  ~StatementOwner() { channel_->abandon(); }

 private:
  std::shared_ptr<SessionLink> session_;
  StatementChannelPtr channel_;
};

}  // namespace

Statement Session::submit(std::string text, StatementOptions options) const {
  const StatementChannelPtr channel = link_->submit(std::move(text), std::move(options));
  return Internals::statement(channel, std::make_shared<StatementOwner>(link_, channel));
}

void Session::execute(std::string text, StatementOptions options) const {
  submit(std::move(text), std::move(options)).finish();
}

std::string Session::id() const {
  return link_->state()->id;
}

std::string Session::user() const {
  return link_->state()->user;
}

bool Session::is_administrator() const {
  return hq::is_administrator(*link_->state());
}

std::string Session::database() const {
  return link_->state()->database;
}

std::optional<std::string> Session::setting(std::string_view name) const {
  return link_->state()->settings.find(name);
}

bool Session::is_enabled(std::string_view name) const {
  const auto declared = declared_settings();
  const auto found = std::ranges::find(declared, name, &SettingDeclaration::name);
  if (found == declared.end() || found->type != SettingType::boolean) {
    throw semantic_error(fmt::format("{} is not a boolean setting", name));
  }
  return link_->state()->settings.boolean(name);
}

std::string Session::substitute(std::string_view text, std::vector<StatementWarning>& warnings) const {
  const auto state = link_->state();
  const SubstitutedText substituted = state->substitute(text);
  Warnings undefined;
  state->warn_of_undefined(substituted, undefined);
  if (state->settings.boolean("hq.strict.data")) {
    undefined.raise();
  }
  for (const Warning& warning : undefined.merged()) {
    warnings.push_back(
        {warning.text, warning.position ? substituted.written_range(*warning.position) : Position()});
  }
  return substituted.text;
}

std::vector<std::string> setting_names() {
  std::vector<std::string> names;
  for (const SettingDeclaration& declaration : declared_settings()) {
    names.emplace_back(declaration.name);
  }
  return names;
}

}  // namespace hq
