#include "actors/tasks/script/script_operator.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <sysexits.h>

#include <csignal>

#include "actors/tasks/script/program_launch.hpp"
#include "actors/tasks/script/script_escapes.hpp"
#include "core/ascii.hpp"
#include "core/functions/evaluator.hpp"
#include "core/passing_failure.hpp"
#include "core/process/piped_program.hpp"
#include "serde/serde.hpp"

namespace hq {
namespace {

// What a pipe holds.
constexpr size_t pipe_bytes = 65536;
// Hive's numbers.
constexpr ErrorCode script_left_input{20001};
constexpr ErrorCode script_failed{20003};

RowFormat format_to_program(const Script& script) {
  RowFormat format{.subject = fmt::format("the input of '{}'", script.command),
                   .storage = script.input_format,
                   .for_program = true};
  for (const ExprPtr& argument : script.arguments) {
    format.columns.push_back({fmt::format("_col{}", format.columns.size()), argument->type});
  }
  return format;
}

RowFormat format_from_program(const Script& script) {
  RowFormat format{.subject = fmt::format("the output of '{}'", script.command),
                   .storage = script.output_format,
                   .for_program = true};
  for (const Column& column : script.columns) {
    format.columns.push_back({column.name, column.type});
  }
  return format;
}

ReadRequest request_for_all(const std::vector<Column>& columns) {
  ReadRequest request;
  for (const Column& column : columns) {
    request.columns.push_back(request.ids.size());
    request.ids.push_back(column.id);
  }
  return request;
}

/// A task runs one process, and as in Hive none if it gets no row.
class ScriptOperator : public PassingOperator {
 public:
  ScriptOperator(const Script& script, const OperatorSite& site)
      : PassingOperator(site.next),
        script_(script),
        context_(site.context),
        escapes_(context_.settings.boolean("hive.transform.escape.input")),
        arguments_(script.arguments, site.input, context_),
        input_serde_(make_serde(format_to_program(script))),
        output_serde_(make_serde(format_from_program(script))),
        writer_(input_serde_->make_writer(make_memory_sink(input_), context_)),
        reader_(output_serde_->make_reader(request_for_all(script.columns), context_)) {}

  void push(const Batch& batch) override {
    if (!wants_more()) {
      return;
    }
    const Batch arguments = arguments_.evaluate(batch);
    writer_->write(escapes_ ? escape_for_script(arguments) : arguments);
    if (input_.size() >= pipe_bytes) {
      send_input();
    }
  }

  void finish() override {
    writer_->finish();
    if (!input_.empty() && wants_more()) {
      send_input();
    }
    if (program_) {
      await_end();
    }
  }

  bool wants_more() const override { return !has_ended_ && PassingOperator::wants_more(); }

 private:
  void send_input() {
    if (!program_) {
      resources_.emplace(context_.added_files);
      program_.emplace(plan_launch(script_, *resources_, context_));
    }
    std::string_view rest = input_;
    while (!rest.empty() && program_->takes_input() && wants_more()) {
      exchange(rest);
    }
    input_.clear();
    if (!program_->takes_input()) {
      await_end();
      refuse_partial_consumption();
    }
  }

  void refuse_partial_consumption() const {
    constexpr std::string_view setting = "hive.exec.script.allow.partial.consumption";
    if (PassingOperator::wants_more() && !context_.settings.boolean(setting)) {
      throw Error(
          ErrorKind::execution, script_left_input,
          fmt::format("The program '{}' ended before it had read all its input. To allow that, set {}=true",
                      script_.command, setting));
    }
  }

  void exchange(std::string_view& input) {
    context_.throw_if_cancelled();
    const size_t known = output_.size();
    program_->exchange(input, output_);
    const size_t last_break = std::string_view(output_).substr(known).rfind('\n');
    if (last_break != std::string_view::npos) {
      emit_lines(known + last_break + 1);
    }
  }

  /// A program whose rows are no longer wanted, as under a LIMIT, is killed.
  void await_end() {
    program_->end_input();
    std::string_view nothing;
    while (program_->gives_output() && wants_more()) {
      exchange(nothing);
    }
    if (wants_more()) {
      while (!program_->poll_status()) {
        context_.throw_if_cancelled();
      }
      check_status(*program_->poll_status());
      emit_lines(output_.size());
    }
    has_ended_ = true;
    program_.reset();
  }

  void check_status(int status) const {
    if (status == 0) {
      return;
    }
    const std::string ending = WIFEXITED(status) ? fmt::format("exit code {}", WEXITSTATUS(status))
                                                 : fmt::format("signal {}", WTERMSIG(status));
    const std::string_view errors = trim(program_->error_output());
    // The system kills a program when memory is short.
    const bool may_pass =
        WIFEXITED(status) ? WEXITSTATUS(status) == EX_TEMPFAIL : WTERMSIG(status) == SIGKILL;
    throw Error(ErrorKind::execution, may_pass ? passing_failure : script_failed,
                fmt::format("The program '{}' failed with {}{}{}", script_.command, ending,
                            errors.empty() ? "" : ":\n", errors));
  }

  void emit_lines(size_t bytes) {
    reader_->open_lines(std::string_view(output_).substr(0, bytes));
    while (const std::optional<size_t> rows = reader_->next()) {
      Batch batch{.rows = *rows};
      const Selection all = Selection::range(0, *rows);
      for (size_t column = 0; column < script_.columns.size() && *rows > 0; ++column) {
        batch.columns.push_back(reader_->decode(column, all));
      }
      emit(escapes_ ? unescape_from_script(batch) : batch);
    }
    output_.erase(0, bytes);
  }

  const Script& script_;
  const StatementContext& context_;
  const bool escapes_;
  Evaluator arguments_;
  std::string input_;
  std::string output_;
  std::unique_ptr<const SerDe> input_serde_;
  std::unique_ptr<const SerDe> output_serde_;
  std::unique_ptr<RecordWriter> writer_;
  std::unique_ptr<RecordReader> reader_;
  std::optional<ResourceFolder> resources_;
  std::optional<PipedProgram> program_;
  bool has_ended_ = false;
};

}  // namespace

OperatorPtr make_script(const Script& script, const OperatorSite& site) {
  return std::make_unique<ScriptOperator>(script, site);
}

}  // namespace hq
