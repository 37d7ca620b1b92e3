#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/jvm/java_class.hpp"
#include "core/jvm/wire.hpp"
#include "core/statement_context.hpp"

namespace hq {

class JavaHost;

/// In the order of host/Lane.java.
enum class JavaVerb : uint8_t { inspect, open_function, open_serde, call, close };

/// Changes whenever the class, as a statement would find it, may have changed. Starts no JVM.
std::string java_class_version(const JavaClass& source, const StatementContext& context);

/// For analysis: has an object made, and dropped again. Its errors are semantic.
JavaReply try_java_class(JavaVerb verb, const JavaClass& source, const JavaRequest& details,
                         const StatementContext& context);

/// An object in the statement's host, which is made on first use. One task owns it.
class JavaObject {
 public:
  JavaObject(JavaVerb verb, JavaClass source, JavaRequest details, const StatementContext& context);
  JavaObject(const JavaObject&) = delete;
  JavaObject& operator=(const JavaObject&) = delete;
  /// Calls the object's `close`. A failure of that is a warning.
  ~JavaObject();

  /// What the host said when it made the object.
  JavaReply description();
  /// What a request for `call` starts with.
  JavaRequest new_call() const;
  JavaReply call(const JavaRequest& request, std::function<std::string(size_t row)> place = {});

 private:
  void open();

  JavaVerb verb_;
  JavaClass source_;
  JavaRequest details_;
  const StatementContext& context_;
  uint32_t id_;
  std::shared_ptr<JavaHost> host_;
  size_t lane_ = 0;
  /// Set once the object exists.
  std::optional<JavaReply> description_;
};

}  // namespace hq
