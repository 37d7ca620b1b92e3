#include "core/plugins/plugin_functions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <mutex>
#include <numeric>

#include "core/ascii.hpp"
#include "core/functions/arguments.hpp"
#include "core/plugins/plugin_call.hpp"

namespace hq {
namespace {

struct PluginSignature {
  const hq_function* function = nullptr;
  /// Nothing stands for `any`.
  std::vector<std::optional<Type>> parameters;
  bool repeats_last = false;
  Type result;
  Type partial;

  /// Whether the function is to see this row.
  bool takes(std::span<const Vector> arguments, size_t row) const {
    return (function->flags & HQ_TAKES_NULLS) != 0 ||
           std::ranges::none_of(arguments, [&](const Vector& argument) { return argument.is_null(row); });
  }
};

/// Splits at the commas outside brackets.
std::vector<std::string_view> listed_types(std::string_view list) {
  std::vector<std::string_view> types;
  size_t start = 0;
  int depth = 0;
  for (size_t at = 0; at <= list.size() && !trim(list).empty(); ++at) {
    const char c = at < list.size() ? list[at] : ',';
    depth += static_cast<int>(c == '<' || c == '(') - static_cast<int>(c == '>' || c == ')');
    if (c == ',' && (depth == 0 || at == list.size())) {
      types.push_back(trim(list.substr(start, at - start)));
      start = at + 1;
    }
  }
  return types;
}

PluginSignature read_signature(const hq_function& function, TypeParser parse) {
  const auto type_of = [&](std::string_view text) {
    Type type = parse(text);
    if (!plugins_take(type)) {
      throw unsupported("A union");
    }
    return type;
  };
  std::string_view list = trim(function.parameters);
  PluginSignature signature{.function = &function,
                            .repeats_last = list.size() > 3 && list.ends_with("..."),
                            .result = type_of(function.result)};
  list.remove_suffix(signature.repeats_last ? 3 : 0);
  for (const std::string_view text : listed_types(list)) {
    signature.parameters.push_back(text == "any" ? std::nullopt : std::optional(type_of(text)));
  }
  if (function.kind == HQ_AGGREGATE) {
    signature.partial = type_of(function.partial);
  }
  if (function.kind == HQ_TABLE && !signature.result.is(TypeKind::structure)) {
    throw semantic_error("A table function's result is a struct of its columns");
  }
  return signature;
}

std::vector<Type> bind_parameters(const PluginSignature& signature, const CallSite& planned) {
  const CallSite site{signature.function->name, planned.arguments, planned.context};
  const size_t count = signature.parameters.size();
  require_argument_count(site, signature.repeats_last ? count - 1 : count,
                         signature.repeats_last ? any_number : count);
  std::vector<Type> types = argument_types(site);
  for (size_t i = 0; i < types.size(); ++i) {
    if (const std::optional<Type>& declared = signature.parameters[std::min(i, count - 1)]) {
      require_passable(site, i, *declared);
      types[i] = *declared;
    } else if (!plugins_take(types[i])) {
      throw argument_type_error(site, i, "of a type without a union");
    }
  }
  return types;
}

std::shared_ptr<PluginCall> start_call(const PluginSignature& signature, const std::vector<Type>& parameters,
                                       const StatementContext& context) {
  const hq_function& function = *signature.function;
  PluginUse use{.subject = fmt::format("the function {}", function.name),
                .open = function.open,
                .close = function.close,
                .property = [&context](const std::string& name) { return context.settings.find(name); }};
  for (const Type& type : parameters) {
    use.columns.push_back({fmt::format("_c{}", use.columns.size()), type});
  }
  return std::make_shared<PluginCall>(std::move(use), context);
}

void evaluate_row(const PluginSignature& signature, PluginCall& call, std::span<const Vector> arguments,
                  size_t row) {
  if (signature.takes(arguments, row)) {
    call.run([&](hq_call* c) { signature.function->evaluate(c, call.row_of(arguments, row)); });
  }
}

BoundScalar bind_plugin_scalar(const PluginSignature& signature, const CallSite& site) {
  BoundScalar bound{bind_parameters(signature, site), signature.result};
  bound.kernel = [signature, call = start_call(signature, bound.parameters, site.context)](
                     std::span<const Vector> arguments, size_t rows) {
    call->expect(signature.result);
    for (size_t row = 0; row < rows; ++row) {
      evaluate_row(signature, *call, arguments, row);
      call->settle_value(row);
    }
    return call->take().columns.front();
  };
  return bound;
}

BoundTableFunction bind_plugin_table(const PluginSignature& signature, const CallSite& site) {
  const std::span<const Field> fields = signature.result.fields();
  BoundTableFunction bound{bind_parameters(signature, site), {fields.begin(), fields.end()}};
  std::vector<size_t> places(fields.size());
  std::iota(places.begin(), places.end(), 0);
  bound.generate = [signature, places, call = start_call(signature, bound.parameters, site.context)](
                       std::span<const Vector> arguments, size_t rows) {
    call->expect(signature.result.fields(), places);
    std::vector<uint32_t> sources;
    for (size_t row = 0; row < rows; ++row) {
      evaluate_row(signature, *call, arguments, row);
      sources.resize(call->rows(), static_cast<uint32_t>(row));
    }
    return GeneratedRows{call->take(), Selection::of(sources)};
  };
  return bound;
}

class PluginAccumulator final : public Accumulator {
 public:
  PluginAccumulator(PluginSignature signature, std::shared_ptr<PluginCall> call)
      : signature_(std::move(signature)), function_(*signature_.function), call_(std::move(call)) {}

  ~PluginAccumulator() override {
    for (size_t group = 0; group < states_.size() && function_.release != nullptr; ++group) {
      function_.release(states_[group].get());
    }
  }

  void resize(size_t groups) override {
    while (states_.size() < groups) {
      states_.push_back(
          std::make_unique<std::byte[]>(std::max(function_.state_size, sizeof(std::max_align_t))));
    }
  }

  void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) override {
    for (size_t row = 0; row < groups.size(); ++row) {
      if (signature_.takes(arguments, row)) {
        call_->run([&](hq_call* c) {
          function_.update(c, states_[groups[row]].get(), call_->row_of(arguments, row));
        });
      }
    }
  }

  void merge(const Vector& partials, std::span<const uint32_t> groups) override {
    for (size_t row = 0; row < groups.size(); ++row) {
      if (!partials.is_null(row)) {
        call_->run([&](hq_call* c) {
          function_.merge(c, states_[groups[row]].get(), call_->row_of({&partials, 1}, row));
        });
      }
    }
  }

  Vector partial(size_t begin, size_t count) const override {
    return values_by(function_.save, signature_.partial, begin, count);
  }

  Vector finish(size_t begin, size_t count) const override {
    return values_by(function_.finish, signature_.result, begin, count);
  }

  size_t bytes() const override { return states_.size() * (function_.state_size + sizeof(std::max_align_t)); }

 private:
  Vector values_by(void (*emit)(hq_call*, const void*), const Type& type, size_t begin, size_t count) const {
    call_->expect(type);
    for (size_t row = 0; row < count; ++row) {
      call_->run([&](hq_call* c) { emit(c, states_[begin + row].get()); });
      call_->settle_value(row);
    }
    return call_->take().columns.front();
  }

  PluginSignature signature_;
  const hq_function& function_;
  std::shared_ptr<PluginCall> call_;
  /// Each on its own, since a state may point into itself.
  std::vector<std::unique_ptr<std::byte[]>> states_;
};

BoundAggregate bind_plugin_aggregate(const PluginSignature& signature, const CallSite& site) {
  const std::vector<Type> parameters = bind_parameters(signature, site);
  return {parameters, signature.partial, signature.result, [signature, parameters, &context = site.context] {
            return std::make_unique<PluginAccumulator>(signature, start_call(signature, parameters, context));
          }};
}

FunctionRegistry::Entry entry_of(const std::string& name, const PluginSignature& signature) {
  const FunctionInfo info{.names = {name}, .deterministic = (signature.function->flags & HQ_VOLATILE) == 0};
  if (signature.function->kind == HQ_AGGREGATE) {
    return AggregateFunction{info, std::bind_front(bind_plugin_aggregate, signature)};
  }
  if (signature.function->kind == HQ_TABLE) {
    return TableFunction{info, std::bind_front(bind_plugin_table, signature)};
  }
  return ScalarFunction{info, std::bind_front(bind_plugin_scalar, signature)};
}

struct RegisteredFunctions {
  std::mutex mutex;
  std::map<std::string, FunctionRegistry::Entry, std::less<>> entries;
};

RegisteredFunctions& registered_functions() {
  static RegisteredFunctions functions;
  return functions;
}

}  // namespace

std::string register_plugin_function(const PluginLibrary& library, const hq_function& function,
                                     TypeParser parse) {
  std::string name = fmt::format("{}@{}", function.name, library.identity);
  if (find_plugin_function(name) != nullptr) {
    return name;
  }
  try {
    add_plugin_function(name, entry_of(name, read_signature(function, parse)));
  } catch (const Error& error) {
    throw semantic_error(fmt::format("The types of '{}' in the plug-in {} are wrong: {}", function.name,
                                     library.path, error.message()));
  }
  return name;
}

void add_plugin_function(const std::string& name, FunctionRegistry::Entry entry) {
  const std::scoped_lock lock(registered_functions().mutex);
  registered_functions().entries.emplace(name, std::move(entry));
}

const FunctionRegistry::Entry* find_plugin_function(std::string_view name) {
  if (name.find('@') == std::string_view::npos) {
    return nullptr;
  }
  RegisteredFunctions& functions = registered_functions();
  const std::scoped_lock lock(functions.mutex);
  const auto found = functions.entries.find(name);
  return found == functions.entries.end() ? nullptr : &found->second;
}

}  // namespace hq
