#include "core/functions/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/error.hpp"
#include "core/functions/java_pattern.hpp"
#include "core/utf8.hpp"

namespace hq {
namespace {

// About a second of backtracking on one value. Sound patterns stay far below it even on megabytes of text.
constexpr uint32_t match_limit = 200'000'000;
// What a long text may take on top of that.
constexpr size_t steps_per_byte = 32;
// Address space only: pages are touched as a match nests deeper.
constexpr size_t first_stack_bytes = size_t{32} << 10;
constexpr size_t max_stack_bytes = size_t{64} << 20;

template <auto release>
struct Release {
  template <class T>
  void operator()(T* object) const {
    release(object);
  }
};

std::string error_text(int code) {
  std::array<PCRE2_UCHAR, 200> text{};
  pcre2_get_error_message(code, text.data(), text.size());
  return reinterpret_cast<const char*>(text.data());
}

PCRE2_SPTR units(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

pcre2_code* compile(std::string_view pattern, RegexOptions options, uint32_t flags = 0) {
  const TranslatedPattern translated = translate_java_pattern(pattern);
  flags |= PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C;
  flags |= translated.unicode_classes ? PCRE2_UCP : 0;
  flags |= options.ignore_case ? PCRE2_CASELESS : 0;
  flags |= options.dot_all ? PCRE2_DOTALL : 0;
  flags |= options.whole ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0;

  const std::unique_ptr<pcre2_compile_context, Release<pcre2_compile_context_free>> context(
      pcre2_compile_context_create(nullptr));
  pcre2_set_newline(context.get(), translated.unix_lines ? PCRE2_NEWLINE_LF : PCRE2_NEWLINE_ANYCRLF);
  int error = 0;
  PCRE2_SIZE offset = 0;
  pcre2_code* code =
      pcre2_compile(units(translated.text), translated.text.size(), flags, &error, &offset, context.get());
  if (code == nullptr && (flags & PCRE2_AUTO_CALLOUT) == 0) {
    throw invalid_pattern(pattern, error_text(error));
  }
  return code;
}

struct CompiledPattern {
  CompiledPattern() = default;
  explicit CompiledPattern(pcre2_code* compiled)
      : code(compiled), has_machine_code(code && pcre2_jit_compile(compiled, PCRE2_JIT_COMPLETE) == 0) {}

  std::unique_ptr<pcre2_code, Release<pcre2_code_free>> code;
  bool has_machine_code = false;
};

int count_step(pcre2_callout_block* /*step*/, void* steps_left) {
  return --*static_cast<int64_t*>(steps_left) < 0 ? PCRE2_ERROR_MATCHLIMIT : 0;
}

}  // namespace

struct Regex::State {
  std::string pattern;
  RegexOptions options;
  CompiledPattern plain;
  /// The same, but it reports each step, and so is several times slower. Made on first use.
  std::optional<CompiledPattern> counted;
  std::unique_ptr<pcre2_match_data, Release<pcre2_match_data_free>> match;
  std::unique_ptr<pcre2_match_context, Release<pcre2_match_context_free>> context;
  std::unique_ptr<pcre2_jit_stack, Release<pcre2_jit_stack_free>> stack;
  bool is_anchored = false;
  uint32_t groups = 0;
  const PCRE2_SIZE* offsets = nullptr;
  std::string_view text;
  /// For `counted`, over all matches in `text`.
  int64_t steps_left = 0;

  int run(const CompiledPattern& compiled, size_t from, uint32_t limit) {
    const auto matcher = compiled.has_machine_code ? pcre2_jit_match : pcre2_match;
    pcre2_set_match_limit(context.get(), limit);
    const int result =
        matcher(compiled.code.get(), units(text), text.size(), from, 0, match.get(), context.get());
    if (result != PCRE2_ERROR_JIT_STACKLIMIT || stack) {
      return result;
    }
    stack.reset(pcre2_jit_stack_create(first_stack_bytes, max_stack_bytes, nullptr));
    pcre2_jit_stack_assign(context.get(), nullptr, stack.get());
    return stack ? run(compiled, from, limit) : result;
  }

  int run_counted(size_t from) {
    if (!counted) {
      counted.emplace(compile(pattern, options, PCRE2_AUTO_CALLOUT));
      pcre2_set_callout(context.get(), count_step, &steps_left);
    }
    // A very long pattern has no room for the reports.
    return run(counted->code ? *counted : plain, from, match_limit);
  }

  /// PCRE2's limit starts anew at each place where a match is tried. So each place gets only its share of the
  /// limit, and if one needs more, the search is done again with all steps counted together.
  bool search(size_t from) {
    const size_t share = std::max<size_t>(match_limit >> std::bit_width(text.size()), steps_per_byte);
    int result = run(plain, from, is_anchored ? match_limit : static_cast<uint32_t>(share));
    if (result == PCRE2_ERROR_MATCHLIMIT && !is_anchored) {
      result = run_counted(from);
    }
    if (result < PCRE2_ERROR_NOMATCH) {
      throw execution_error(fmt::format(
          "The regular expression '{}' gave up on a value of {} bytes ({}). Nested repeats such as "
          "(a+)+ are the usual cause: make the inner one possessive, as in (a++)+",
          pattern, text.size(), error_text(result)));
    }
    return result >= 0;
  }
};

Regex::Regex(std::string_view pattern, RegexOptions options) : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.pattern = pattern;
  state.options = options;
  state.plain = CompiledPattern(compile(pattern, options));
  const pcre2_code* code = state.plain.code.get();
  state.match.reset(pcre2_match_data_create_from_pattern(code, nullptr));
  state.offsets = pcre2_get_ovector_pointer(state.match.get());
  state.context.reset(pcre2_match_context_create(nullptr));
  pcre2_set_heap_limit(state.context.get(), max_stack_bytes >> 10);
  pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &state.groups);
  uint32_t flags = 0;
  pcre2_pattern_info(code, PCRE2_INFO_ALLOPTIONS, &flags);
  state.is_anchored = (flags & PCRE2_ANCHORED) != 0;
}

Regex::Regex(Regex&&) noexcept = default;
Regex& Regex::operator=(Regex&&) noexcept = default;
Regex::~Regex() = default;

const std::string& Regex::pattern() const {
  return state_->pattern;
}

size_t Regex::group_count() const {
  return state_->groups;
}

std::optional<size_t> Regex::group_number(std::string_view name) const {
  const std::string terminated(name);
  const int number = pcre2_substring_number_from_name(state_->plain.code.get(), units(terminated));
  return number < 0 ? std::nullopt : std::optional<size_t>(number);
}

bool Regex::find(std::string_view text) {
  state_->text = text;
  state_->steps_left = static_cast<int64_t>(match_limit + steps_per_byte * text.size());
  return state_->search(0);
}

bool Regex::find_next() {
  const size_t end = match_end();
  if (end != match_begin()) {
    return state_->search(end);
  }
  return end < state_->text.size() && state_->search(next_character(state_->text, end));
}

std::optional<std::string_view> Regex::group(size_t number) const {
  const PCRE2_SIZE* range = state_->offsets + (2 * number);
  if (number > state_->groups || range[0] == PCRE2_UNSET) {
    return std::nullopt;
  }
  return state_->text.substr(range[0], range[1] - range[0]);
}

size_t Regex::match_begin() const {
  return state_->offsets[0];
}

size_t Regex::match_end() const {
  return state_->offsets[1];
}

}  // namespace hq
