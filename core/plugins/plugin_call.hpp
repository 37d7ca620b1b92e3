#pragma once

#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/batch.hpp"
#include "core/plugins/plugin_values.hpp"
#include "core/statement_context.hpp"

namespace hq {

struct PluginUse {
  /// As `the function shout`.
  std::string subject;
  std::vector<Field> columns;
  void (*open)(hq_call*) = nullptr;
  void (*close)(hq_call*) = nullptr;
  std::function<std::optional<std::string>(const std::string& name)> property;
  /// Optional: where the input is, as ` in line 3 of FILE`.
  std::function<std::string()> place;
  bool warns = true;
};

/// hq's side of an `hq_call`: it runs callbacks, and gathers what they emit. One task owns it.
class PluginCall {
 public:
  PluginCall(PluginUse use, const StatementContext& context);
  PluginCall(const PluginCall&) = delete;
  PluginCall& operator=(const PluginCall&) = delete;
  ~PluginCall();

  /// Starts a batch of results that are single values.
  void expect(const Type& type);
  /// Starts a batch of rows of `fields`, of which those at `places` are kept.
  void expect(std::span<const Field> fields, std::span<const size_t> places);
  size_t rows() const { return rows_; }
  /// Adds NULL if nothing has been emitted for result number `row`, and throws if several values have.
  void settle_value(size_t row);
  Batch take();

  const hq_value* row_of(std::span<const Vector> columns, size_t row) { return values_.row_of(columns, row); }

  /// Runs `body`, which calls into the plug-in with the `hq_call*` that it gets. Throws if that has failed.
  template <class Body>
  void run(const Body& body) {
    try {
      open();
      if (!failure_) {
        body(&call_);
      }
    } catch (...) {
      note_exception();
    }
    if (failure_) {
      throw failure();
    }
  }

 private:
  template <class Action>
  static void serve(hq_call* call, const Action& action) noexcept;

  void open();
  void add_row(const hq_value* values);
  void warn(const std::string& key, const std::function<std::string()>& text);
  const char* property(const std::string& name);
  void note_exception() noexcept;
  std::string place() const { return use_.place ? use_.place() : ""; }
  Error failure();

  PluginUse use_;
  const StatementContext& context_;
  PluginValues values_;
  std::vector<std::string> type_names_;
  std::vector<hq_column> columns_;
  std::map<std::string, std::optional<std::string>> properties_;
  hq_call call_{};
  bool is_open_ = false;
  std::optional<std::string> failure_;
  std::vector<VectorBuilder> builders_;
  std::vector<size_t> places_;
  size_t rows_ = 0;
};

}  // namespace hq
