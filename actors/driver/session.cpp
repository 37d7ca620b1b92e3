#include "actors/driver/session.hpp"

#include "actors/driver/session_link.hpp"

namespace hq {

Statement Session::submit(std::string text) const {
  auto channel = std::make_shared<StatementChannel>(std::move(text));
  link_->submit(channel);
  return {link_, std::move(channel)};
}

std::string Session::database() const {
  return link_->state()->database;
}

Settings Session::settings() const {
  return link_->state()->settings;
}

std::string Session::substitute(std::string_view text, Warnings& warnings) const {
  const auto state = link_->state();
  const SubstitutedText substituted = state->substitute(text);
  state->warn_of_undefined(substituted, warnings);
  if (state->settings.boolean("hq.strict.data")) {
    warnings.raise();
  }
  return substituted.text;
}

}  // namespace hq
