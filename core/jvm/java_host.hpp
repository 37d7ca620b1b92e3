#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "core/descriptor.hpp"
#include "core/jvm/wire.hpp"
#include "core/process/piped_program.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// Who waits for an answer.
struct JavaCaller {
  const StatementContext& context;
  std::string_view class_name;
  /// If set, words for where a row of the batch comes from.
  std::function<std::string(size_t row)> place;
};

/// A JVM that runs host/Host.java, from the first request until it is destroyed. Thread-safe.
///
/// It answers on several lanes at once. Each is a thread with its own copy of users' classes, so an object
/// stays on the lane where it was made.
class JavaHost {
 public:
  JavaHost() = default;
  JavaHost(const JavaHost&) = delete;
  JavaHost& operator=(const JavaHost&) = delete;
  ~JavaHost();

  /// Forgets the files and answers of the statement before.
  void begin_statement();
  /// Makes files visible to classes under their bare names.
  void provide(std::span<const std::string> files, const JavaCaller& caller);

  /// The lane for a new object: `wanted`, or else the one with the fewest.
  size_t enter_lane(std::optional<size_t> wanted, const StatementContext& context);
  void leave_lane(size_t lane);

  /// Throws what the class has thrown. If the JVM dies or hangs, or the statement is cancelled, the host is
  /// broken.
  JavaReply ask(size_t lane, const JavaRequest& request, const JavaCaller& caller);
  /// For a request that changes nothing, which one statement may repeat many times.
  JavaReply ask_once(const JavaRequest& request, const JavaCaller& caller);

  bool is_running();
  /// Why it is broken, if it is.
  std::optional<Error> failure();

 private:
  struct Lane {
    std::mutex turn;
    size_t objects = 0;
    Descriptor requests;
    Descriptor replies;
  };
  class Conversation;

  // These three need `mutex_`.
  void start(const JavaCaller& caller);
  Lane& connected_lane(size_t number, const JavaCaller& caller);
  [[noreturn]] void break_down(const Error& cause);

  /// Throws unless the JVM is alive.
  void check(const JavaCaller& caller);
  [[noreturn]] void give_up(const Error& cause);

  std::mutex mutex_;
  std::string folder_;
  std::optional<PipedProgram> program_;
  std::optional<Error> failure_;
  std::deque<Lane> lanes_{1};
  size_t connected_lanes_ = 0;
  std::map<std::string, JavaReply> answers_;
};

}  // namespace hq
