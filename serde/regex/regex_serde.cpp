#include "serde/regex/regex_serde.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/ascii.hpp"
#include "core/functions/strings/java_format.hpp"
#include "serde/regex/regex_reader.hpp"
#include "serde/text/line_serde.hpp"
#include "serde/text/misread_log.hpp"

namespace hq {
namespace {

class RegexSerDe : public LineSerDe {
 public:
  RegexSerDe(const RowFormat& format, bool contrib)
      : LineSerDe(format),
        contrib_(contrib),
        input_(format.property("input.regex")),
        output_(format.property("output.format.string")),
        ignore_case_(
            equals_ignoring_case(format.property("input.regex.case.insensitive").value_or(""), "true")) {
    format_.lines.escape.reset();
    format_.binary_as_base64 = false;
    for (const Field& column : format.columns) {
      if (contrib ? !column.type.is(TypeKind::string) : !column.type.is_primitive()) {
        throw semantic_error(fmt::format("The RegexSerDe of {} takes only {} columns, but {} is {}",
                                         format.subject, contrib ? "string" : "primitive", column.name,
                                         column.type.name()));
      }
    }
    // A contrib table may be for writing only.
    if (input_ || !contrib) {
      compile();
    }
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    Regex pattern = compile();
    // Not refused earlier, since two ALTER TABLEs may change the pattern and the columns in turn.
    if (!contrib_ && pattern.group_count() != format_.columns.size()) {
      throw execution_error(
          fmt::format("input.regex of {} must have as many groups as there are columns: {}, not {}",
                      format_.subject, format_.columns.size(), pattern.group_count()));
    }
    return make_regex_reader(format_, std::move(pattern), request, context);
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    if (!output_) {
      throw execution_error(
          fmt::format("Writing {} needs the property output.format.string", format_.subject));
    }
    std::vector<std::string> names;
    for (const Field& column : format_.columns) {
      names.push_back(column.name);
    }
    const std::shared_ptr<Regex> pattern = input_ ? std::make_shared<Regex>(compile()) : nullptr;
    const TimeZone zone = TimeZone::of_session(context.settings);
    return make_line_writer(
        std::move(output), context, join(names, " "),
        [this, pattern, zone, &context](std::string& out, const Batch& batch, size_t row) {
          const size_t start = out.size();
          append_java_format(out, *output_, batch.columns, row, zone);
          check_reads_back(std::string_view(out).substr(start), pattern.get(), context.warnings);
        });
  }

 private:
  Regex compile() const {
    if (!input_) {
      throw semantic_error(
          fmt::format("The RegexSerDe of {} needs the property input.regex", format_.subject));
    }
    try {
      return Regex(*input_, {.ignore_case = ignore_case_, .dot_all = true, .whole = true});
    } catch (const Error& error) {
      throw semantic_error(fmt::format("input.regex of {}: {}", format_.subject, error.message()));
    }
  }

  void check_reads_back(std::string_view line, Regex* pattern, Warnings& warnings) const {
    if (line.find_first_of("\n\r") != std::string_view::npos ||
        (pattern != nullptr && !pattern->find(line))) {
      warnings.add({.key = "unreadable lines in " + format_.subject,
                    .text = fmt::format(
                        "{{count}} row(s) written to {} hold a line break or do not match input.regex, "
                        "and will not be read as they were. One is {}.",
                        format_.subject, quote_value(line))});
    }
  }

  bool contrib_;
  std::optional<std::string> input_;
  std::optional<std::string> output_;
  bool ignore_case_;
};

}  // namespace

std::unique_ptr<const SerDe> make_regex_serde(const RowFormat& format) {
  return std::make_unique<RegexSerDe>(format, false);
}

std::unique_ptr<const SerDe> make_contrib_regex_serde(const RowFormat& format) {
  return std::make_unique<RegexSerDe>(format, true);
}

}  // namespace hq
