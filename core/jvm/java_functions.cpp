#include "core/jvm/java_functions.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/functions/arguments.hpp"
#include "core/jvm/java_object.hpp"
#include "core/plugins/plugin_functions.hpp"

namespace hq {
namespace {

// These two are in the order of host/Functions.java and host/Aggregate.java.
enum class JavaFunctionKind : uint8_t { scalar, aggregate, table };
enum class EvaluatorMode : uint8_t { rows_to_partial, partials_to_result, rows_to_result };

/// A guess, since the buffers are in the JVM. It makes a map task pass its groups on in time.
constexpr size_t bytes_per_buffer = 128;

/// One use of a function in a statement.
class JavaCall {
 public:
  JavaCall(const JavaClass& source, const CallSite& site) : JavaCall(source, site, described(site)) {}

  const Type& result() const { return result_; }
  JavaObject& object() { return object_; }

  /// The host has the constants already.
  void add_arguments(JavaRequest& request, std::span<const Vector> arguments, size_t rows) const {
    for (const size_t place : varying_) {
      request.add_column(arguments[place], rows);
    }
  }

  JavaReply run(std::span<const Vector> arguments, size_t rows) {
    JavaRequest request = object_.new_call();
    request.add_count(rows);
    if (rows > 0) {
      add_arguments(request, arguments, rows);
    }
    return call(request);
  }

  JavaReply call(const JavaRequest& request) {
    if (!std::exchange(checked_, true) && object_.description().take_type() != result_) {
      throw execution_error(fmt::format("The Java class {} has changed the type of its result", class_name_));
    }
    return object_.call(request);
  }

 private:
  JavaCall(const JavaClass& source, const CallSite& site, const JavaRequest& arguments)
      : class_name_(source.name),
        result_(try_java_class(JavaVerb::open_function, source, arguments, site.context).take_type()),
        object_(JavaVerb::open_function, source, arguments, site.context) {
    for (size_t place = 0; place < site.arguments.size(); ++place) {
      if (!site.arguments[place]->is_constant()) {
        varying_.push_back(place);
      }
    }
  }

  static JavaRequest described(const CallSite& site) {
    JavaRequest request;
    request.add_count(site.arguments.size());
    for (const ExprPtr& argument : site.arguments) {
      request.add_type(argument->type).add_byte(argument->is_constant() ? 1 : 0);
      if (argument->is_constant()) {
        request.add_column(Vector::constant(argument->type, argument->value, 1), 1);
      }
    }
    return request;
  }

  std::string class_name_;
  Type result_;
  JavaObject object_;
  std::vector<size_t> varying_;
  bool checked_ = false;
};

GeneratedRows forwarded_rows(JavaReply reply, const Type& row_type, size_t input_rows) {
  GeneratedRows generated{.rows = {.rows = reply.take_count()}};
  for (const Field& field : row_type.fields()) {
    generated.rows.columns.push_back(reply.take_column(field.type, generated.rows.rows));
  }
  JavaReply sources{std::string(reply.take_text())};
  std::vector<uint32_t> rows;
  while (rows.size() < generated.rows.rows) {
    rows.push_back(std::min<uint32_t>(sources.take_count(), input_rows - 1));
  }
  generated.sources = Selection::of(rows);
  return generated;
}

BoundTableFunction bind_java_table(const JavaClass& source, const CallSite& site) {
  const auto call = std::make_shared<JavaCall>(source, site);
  const std::span<const Field> columns = call->result().fields();
  if (columns.empty()) {
    throw semantic_error(fmt::format("The Java class {} declares no columns", source.name));
  }
  return {.parameters = argument_types(site),
          .columns = {columns.begin(), columns.end()},
          .generate =
              [call](std::span<const Vector> arguments, size_t rows) {
                return forwarded_rows(call->run(arguments, rows), call->result(), rows);
              },
          .finish = [call] { return forwarded_rows(call->run({}, 0), call->result(), 1).rows; }};
}

/// The accumulators of one task share an object, in which each has a table of buffers.
struct JavaAggregate {
  JavaAggregate(const JavaClass& source, const CallSite& site) : call(source, site) {}

  JavaCall call;
  uint32_t tables = 0;
  /// The host learns of them with the next request.
  std::vector<uint32_t> dropped;
};

class JavaAccumulator final : public Accumulator {
 public:
  JavaAccumulator(std::shared_ptr<JavaAggregate> aggregate, bool whole)
      : aggregate_(std::move(aggregate)), table_(aggregate_->tables++), whole_(whole) {}
  JavaAccumulator(const JavaAccumulator&) = delete;
  JavaAccumulator& operator=(const JavaAccumulator&) = delete;
  ~JavaAccumulator() override { aggregate_->dropped.push_back(table_); }

  void resize(size_t groups) override { groups_ = std::max(groups_, groups); }

  void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) override {
    JavaRequest request =
        feeding(whole_ ? EvaluatorMode::rows_to_result : EvaluatorMode::rows_to_partial, groups);
    aggregate_->call.add_arguments(request, arguments, groups.size());
    aggregate_->call.call(request);
  }

  void merge(const Vector& partials, std::span<const uint32_t> groups) override {
    aggregate_->call.call(
        feeding(EvaluatorMode::partials_to_result, groups).add_column(partials, groups.size()));
  }

  Vector partial(size_t begin, size_t count) const override {
    return results(EvaluatorMode::rows_to_partial, begin, count).take_column(TypeKind::binary, count);
  }

  Vector finish(size_t begin, size_t count) const override {
    return results(whole_ ? EvaluatorMode::rows_to_result : EvaluatorMode::partials_to_result, begin, count)
        .take_column(aggregate_->call.result(), count);
  }

  size_t bytes() const override { return groups_ * bytes_per_buffer; }

 private:
  JavaRequest request_in(EvaluatorMode mode) const {
    if (mode_.value_or(mode) != mode) {
      throw internal_error("A Java aggregate's buffers are used in two modes");
    }
    mode_ = mode;
    JavaRequest request = aggregate_->call.object().new_call();
    request.add_count(aggregate_->dropped.size());
    for (const uint32_t table : std::exchange(aggregate_->dropped, {})) {
      request.add_count(table);
    }
    return request.add_count(table_).add_byte(static_cast<uint8_t>(mode));
  }

  JavaRequest feeding(EvaluatorMode mode, std::span<const uint32_t> groups) const {
    const std::string_view numbers(reinterpret_cast<const char*>(groups.data()), groups.size_bytes());
    return request_in(mode).add_byte(1).add_count(groups.size()).add_text(numbers);
  }

  JavaReply results(EvaluatorMode mode, size_t begin, size_t count) const {
    return aggregate_->call.call(request_in(mode).add_byte(0).add_count(count).add_count(begin));
  }

  std::shared_ptr<JavaAggregate> aggregate_;
  uint32_t table_;
  bool whole_;
  size_t groups_ = 0;
  mutable std::optional<EvaluatorMode> mode_;
};

BoundAggregate bind_java_aggregate(const JavaClass& source, const CallSite& site) {
  const auto aggregate = std::make_shared<JavaAggregate>(source, site);
  return {
      .parameters = argument_types(site),
      .partial = TypeKind::binary,
      .result = aggregate->call.result(),
      .make_accumulator = [aggregate] { return std::make_unique<JavaAccumulator>(aggregate, false); },
      .make_whole_accumulator = [aggregate] { return std::make_unique<JavaAccumulator>(aggregate, true); }};
}

}  // namespace

BoundScalar bind_java_scalar(const JavaClass& source, const CallSite& site) {
  const auto call = std::make_shared<JavaCall>(source, site);
  return {argument_types(site), call->result(), [call](std::span<const Vector> arguments, size_t rows) {
            return call->run(arguments, rows).take_column(call->result(), rows);
          }};
}

std::string register_java_function(const JavaClass& source, const StatementContext& context) {
  if (const std::string_view builtin = builtin_for_class(source.name, context.settings); !builtin.empty()) {
    return std::string(builtin);
  }
  std::string name =
      fmt::format("{}@{:016x}", source.name, std::hash<std::string>()(java_class_version(source, context)));
  if (find_plugin_function(name) != nullptr) {
    return name;
  }
  JavaReply reply = try_java_class(JavaVerb::inspect, source, {}, context);
  const auto kind = static_cast<JavaFunctionKind>(reply.take_byte());
  const FunctionInfo info{.names = {name}, .deterministic = reply.take_byte() != 0};
  if (kind == JavaFunctionKind::aggregate) {
    add_plugin_function(name, AggregateFunction{info, std::bind_front(bind_java_aggregate, source)});
  } else if (kind == JavaFunctionKind::table) {
    add_plugin_function(name, TableFunction{info, std::bind_front(bind_java_table, source)});
  } else {
    add_plugin_function(name, ScalarFunction{info, std::bind_front(bind_java_scalar, source)});
  }
  return name;
}

JavaDescription describe_java_function(const JavaClass& source, const StatementContext& context) {
  JavaReply reply = try_java_class(JavaVerb::inspect, source, {}, context);
  reply.take_byte();
  reply.take_byte();
  return {std::string(reply.take_text()), std::string(reply.take_text())};
}

}  // namespace hq
