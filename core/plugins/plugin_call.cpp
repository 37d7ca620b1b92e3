#include "core/plugins/plugin_call.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/utf8.hpp"

namespace hq {
namespace {

constexpr size_t quoted_characters = 60;

}  // namespace

/// No exception may pass through a plug-in's frames, which can be C.
template <class Action>
void PluginCall::serve(hq_call* call, const Action& action) noexcept {
  auto& self = *static_cast<PluginCall*>(call->host);
  try {
    if (!self.failure_) {
      action(self);
    }
  } catch (...) {
    self.note_exception();
  }
}

PluginCall::PluginCall(PluginUse use, const StatementContext& context)
    : use_(std::move(use)),
      context_(context),
      values_(context.settings, [this](std::string_view text, const Type& type) {
        warn(type.name(), [&] {
          return fmt::format(
              "{{count}} value(s) from {} became NULL. The first is '{}'{}, which does not fit {}",
              use_.subject, first_characters(text, quoted_characters), place(), type.name());
        });
      }) {
  for (const Field& column : use_.columns) {
    type_names_.push_back(column.type.name());
  }
  for (size_t i = 0; i < type_names_.size(); ++i) {
    columns_.push_back({use_.columns[i].name.c_str(), type_names_[i].c_str()});
  }
  call_ = {.columns = columns_.data(), .column_count = columns_.size(), .host = this};
  call_.emit = [](hq_call* call, const hq_value* values) {
    serve(call, [&](PluginCall& self) { self.add_row(values); });
  };
  call_.fail = [](hq_call* call, const char* message) {
    serve(call, [&](PluginCall& self) { self.failure_ = message; });
  };
  call_.warn = [](hq_call* call, const char* message) {
    serve(call, [&](PluginCall& self) {
      self.warn(message, [&] {
        return fmt::format("{} ({{count}} time(s) from {}{}{})", message, self.use_.subject,
                           self.use_.place ? ", first" : "", self.place());
      });
    });
  };
  call_.property = [](hq_call* call, const char* name) {
    const char* value = nullptr;
    serve(call, [&](PluginCall& self) { value = self.property(name); });
    return value;
  };
}

PluginCall::~PluginCall() {
  if (is_open_ && use_.close != nullptr) {
    // What it emits or reports now comes too late.
    failure_.emplace();
    use_.close(&call_);
  }
}

void PluginCall::expect(const Type& type) {
  const Field field{"", type};
  const size_t place = 0;
  expect({&field, 1}, {&place, 1});
}

void PluginCall::expect(std::span<const Field> fields, std::span<const size_t> places) {
  places_.assign(places.begin(), places.end());
  builders_.clear();
  for (const size_t place : places) {
    builders_.emplace_back(fields[place].type);
  }
  rows_ = 0;
}

void PluginCall::settle_value(size_t row) {
  if (rows_ == row) {
    builders_.front().add_null();
    ++rows_;
  } else if (rows_ > row + 1) {
    failure_ = "It emitted more than one value";
    throw failure();
  }
}

Batch PluginCall::take() {
  Batch batch{.rows = std::exchange(rows_, 0)};
  for (VectorBuilder& builder : builders_) {
    batch.columns.push_back(builder.finish());
  }
  builders_.clear();
  return batch;
}

void PluginCall::open() {
  if (!is_open_) {
    if (use_.open != nullptr) {
      use_.open(&call_);
    }
    is_open_ = !failure_;
  }
}

void PluginCall::add_row(const hq_value* values) {
  if (!is_open_) {
    throw execution_error("It emitted a value in `open`");
  }
  for (size_t i = 0; i < builders_.size(); ++i) {
    values_.append(builders_[i], values[places_[i]]);
  }
  ++rows_;
}

void PluginCall::warn(const std::string& key, const std::function<std::string()>& text) {
  if (use_.warns) {
    const std::string full_key = use_.subject + ": " + key;
    context_.warnings.add({.key = full_key, .text = context_.warnings.would_lead(full_key, 0) ? text() : ""});
  }
}

const char* PluginCall::property(const std::string& name) {
  if (!properties_.contains(name)) {
    properties_.emplace(name, use_.property(name));
  }
  const std::optional<std::string>& value = properties_.at(name);
  return value ? value->c_str() : nullptr;
}

void PluginCall::note_exception() noexcept {
  try {
    throw;
  } catch (const std::exception& exception) {
    failure_ = exception.what();
  } catch (...) {
    failure_ = "It threw an exception";
  }
}

Error PluginCall::failure() {
  return execution_error(
      fmt::format("Failure of {}{}: {}", use_.subject, place(), *std::exchange(failure_, {})));
}

}  // namespace hq
