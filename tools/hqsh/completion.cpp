#include "tools/hqsh/completion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "core/ascii.hpp"
#include "core/words.hpp"
#include "hq/script.hpp"

namespace hq {
namespace {

using Names = std::set<std::string>;

// Before FROM is typed no table is named, and the columns of all are offered unless they are more than this.
constexpr size_t most_tables_to_describe = 50;

/// The first column of a listing, in lower case. A failure only means that there is nothing to offer.
Names listed_by(Connection& session, std::string listing) {
  Names names;
  try {
    const std::unique_ptr<Execution> statement = session.submit(std::move(listing));
    while (const std::unique_ptr<Rows> rows = statement->next()) {
      for (size_t row = 0; row < rows->count(); ++row) {
        std::string name;
        rows->append_text(name, row, 0);
        names.insert(to_lower(trim(name)));
      }
    }
  } catch (const Error&) {
    return {};
  }
  return names;
}

Names words_in(std::string_view statement) {
  std::string text = to_lower(statement);
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '.'; }, ' ');
  const std::vector<std::string> words = split_words(text);
  return {words.begin(), words.end()};
}

Names columns_for(Connection& session, std::string_view statement, const Names& tables,
                  const Names& databases) {
  Names named = words_in(statement);
  std::erase_if(named, [&](const std::string& word) {
    const size_t dot = word.find('.');
    return dot == std::string::npos ? !tables.contains(word) : !databases.contains(word.substr(0, dot));
  });
  Names columns;
  for (const std::string& table :
       named.empty() && tables.size() <= most_tables_to_describe ? tables : named) {
    const size_t dot = table.find('.');
    const std::string quoted =
        dot == std::string::npos ? table : table.substr(0, dot) + "`.`" + table.substr(dot + 1);
    columns.merge(listed_by(session, fmt::format("show columns in `{}`", quoted)));
  }
  return columns;
}

Names candidates_for(Connection& session, std::string_view word, std::string_view statement) {
  if (equals_ignoring_case(first_word(statement).word, "set")) {
    const std::vector<std::string> names = setting_names();
    return {names.begin(), names.end()};
  }
  Names tables = listed_by(session, "show tables");
  Names databases = listed_by(session, "show databases");
  Names candidates = columns_for(session, statement, tables, databases);
  if (const size_t dot = word.rfind('.'); dot != std::string_view::npos) {
    const std::string qualifier(word.substr(0, dot));
    if (databases.contains(to_lower(qualifier))) {
      candidates = listed_by(session, fmt::format("show tables in `{}`", qualifier));
    }
    Names qualified;
    for (const std::string& name : candidates) {
      qualified.insert(fmt::format("{}.{}", qualifier, name));
    }
    return qualified;
  }
  const bool shouts = word != to_lower(word);
  for (const std::string& keyword : keywords()) {
    candidates.insert(shouts ? keyword : to_lower(keyword));
  }
  for (const std::string& function : listed_by(session, "show functions")) {
    candidates.insert(shouts ? to_upper(function) : function);
  }
  candidates.merge(tables);
  candidates.merge(databases);
  return candidates;
}

}  // namespace

std::vector<std::string> complete_word(Connection& session, std::string_view word,
                                       std::string_view statement) {
  std::vector<std::string> words;
  for (const std::string& candidate : candidates_for(session, word, statement)) {
    if (equals_ignoring_case(std::string_view(candidate).substr(0, word.size()), word)) {
      words.push_back(candidate);
    }
  }
  return words;
}

}  // namespace hq
