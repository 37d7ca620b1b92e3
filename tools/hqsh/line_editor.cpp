#include "tools/hqsh/line_editor.hpp"

#include <histedit.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <clocale>
#include <cstdio>

#include "core/ascii.hpp"
#include "core/secrets.hpp"
#include "tools/hqsh/console.hpp"
#include "tools/hqsh/signals.hpp"

namespace hq {
namespace {

constexpr int history_length = 1000;
constexpr size_t most_listed_words = 100;

std::string_view last_word(std::string_view text) {
  const auto is_word_character = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; };
  const auto before = std::find_if_not(text.rbegin(), text.rend(), is_word_character);
  return text.substr(text.rend() - before);
}

std::string common_start(const std::vector<std::string>& words) {
  std::string start = words.front();
  for (const std::string& word : words) {
    start.erase(std::ranges::mismatch(start, word).in1, start.end());
  }
  return start;
}

}  // namespace

struct LineEditor::State {
  std::optional<std::string> history_file;
  Completer completer;
  std::string prompt;
  std::unique_ptr<History, decltype(&history_end)> past{history_init(), history_end};
  // The prompt goes to standard error, so that `hqsh > rows.tsv` stays usable.
  std::unique_ptr<EditLine, decltype(&el_end)> editor{el_init("hqsh", stdin, stderr, stderr), el_end};

  static State& of(EditLine* editor) {
    void* state = nullptr;
    el_get(editor, EL_CLIENTDATA, &state);
    return *static_cast<State*>(state);
  }

  static char* show_prompt(EditLine* editor) { return of(editor).prompt.data(); }

  static unsigned char complete(EditLine* editor, int /*key*/) {
    const LineInfo& info = *el_line(editor);
    const std::string line(info.buffer, info.lastchar);
    const std::string_view word = last_word(std::string_view(line).substr(0, info.cursor - info.buffer));
    if (word.empty()) {
      // Pasted statements are often indented by tabs.
      el_insertstr(editor, "  ");
      return CC_REFRESH;
    }
    std::vector<std::string> words = of(editor).completer(word, line);
    if (words.empty()) {
      return CC_ERROR;
    }
    if (const std::string start = common_start(words); words.size() == 1 || start.size() > word.size()) {
      el_deletestr(editor, static_cast<int>(word.size()));
      el_insertstr(editor, start.c_str());
      return CC_REFRESH;
    }
    if (words.size() > most_listed_words) {
      words.resize(most_listed_words);
      words.emplace_back("...");
    }
    print_message("\n" + join(words, "  ") + "\n");
    return CC_REDISPLAY;
  }
};

LineEditor::LineEditor(std::optional<std::string> history_file, Completer completer) {
  // libedit drops what is not ASCII unless the locale is UTF-8, which all of hq's text is.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  state_ = std::make_unique<State>();
  state_->history_file = std::move(history_file);
  state_->completer = std::move(completer);

  HistEvent event;
  history(state_->past.get(), &event, H_SETSIZE, history_length);
  history(state_->past.get(), &event, H_SETUNIQUE, 1);
  if (state_->history_file) {
    history(state_->past.get(), &event, H_LOAD, state_->history_file->c_str());
  }

  EditLine* editor = state_->editor.get();
  el_set(editor, EL_CLIENTDATA, state_.get());
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_set(editor, EL_PROMPT, State::show_prompt);
  el_set(editor, EL_HIST, history, state_->past.get());
  // The narrow form would leak copies of these.
  el_wset(editor, EL_ADDFN, L"complete", L"Complete a word", State::complete);
  el_set(editor, EL_BIND, "^I", "complete", nullptr);
  el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  el_source(editor, nullptr);
}

LineEditor::~LineEditor() = default;

std::optional<std::string> LineEditor::read_line(std::string prompt) {
  state_->prompt = std::move(prompt);
  int length = 0;
  const char* line = nullptr;
  // libedit raises a signal anew, and the thread that takes it may be late to note it. That is no end of
  // input.
  do {
    line = el_gets(state_->editor.get(), &length);
  } while (length < 0 && errno == EINTR && stop_signal() == 0);
  return line == nullptr || length <= 0 ? std::nullopt : std::optional<std::string>(line);
}

void LineEditor::remember(const std::string& input) {
  HistEvent event;
  history(state_->past.get(), &event, H_ENTER, with_secrets_masked(input).c_str());
  if (state_->history_file) {
    history(state_->past.get(), &event, H_SAVE, state_->history_file->c_str());
  }
}

}  // namespace hq
