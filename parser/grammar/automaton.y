// HiveQL's grammar. The build joins the files of this folder, this one first, and runs Lemon on the result.
//
// A terminal in capitals is a keyword, and naming it in a rule is all that it takes to add one. It can
// still be a name unless parser/terminals.cpp reserves it. Other terminals are in mixed case.
// In actions, `c` is the Context, and `take` and `share` use up a held value.

%name lemon
%token_prefix TK_
%token_type { Token }
%default_type { Token }
%extra_context { Context* context }
// Parentheses that only group add no level to the tree, so generated text may have many. Only the pages of
// the stack that are used cost memory.
%stack_size 100000
%start_symbol input
%wildcard AnyToken.

%include {
// Lemon leaves out the terminals' names under NDEBUG.
#undef NDEBUG

#include <cassert>
#include <cstdlib>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "core/ascii.hpp"
#include "parser/actions/context.hpp"
#include "parser/actions/definitions.hpp"
#include "parser/actions/expressions.hpp"
#include "parser/actions/parameters.hpp"
#include "parser/actions/queries.hpp"
#include "parser/actions/sources.hpp"
#include "parser/actions/types.hpp"
#include "parser/actions/unique_join.hpp"
#include "parser/ast/statement.hpp"
#include "parser/automaton.hpp"
#include "parser/token_values.hpp"

// Lemon's own functions fetch the context whether they need it or not.
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define YYNOERRORRECOVERY
#define c (*context)

using namespace hq;
using namespace hq::ast;
using namespace hq::syntax;

template <class Node>
Held<Statement> statement(Context* context, Node node) {
  const Held<Statement> result = c.hold(Statement{});
  result->node.emplace<Node>(std::move(node));
  return result;
}
}

%syntax_error { throw internal_error("The parser was fed a token that it does not accept"); }
%stack_overflow { throw nested_too_deeply(c.since(c.consumed)); }

// From the loosest to the tightest. A rule marked [Yield] lets the token after it be shifted.
%nonassoc Yield.
%nonassoc RightParen Comma TO.
%left OR.
%left AND.
%right NOT.
%left Equal NotEqual NullSafeEqual IsBeforeDistinct.
%left Less LessEqual Greater GreaterEqual.
%left LIKE RLIKE REGEXP IN BETWEEN InfixNot.
%left IS.
%left Bar.
%left Ampersand.
%left Concatenate.
%left Plus Minus.
%left Star Slash Percent DIV.
%left Caret.
%right Tilde.

input ::= StartStatement statement(S) semicolons. { c.statement = share(S); }
input ::= StartQuery query(Q). { c.query = share(Q); }
input ::= StartExpression expr(E). { c.expression = share(E); }
input ::= StartType type(T). { c.type = take(T); }

semicolons ::= .
semicolons ::= semicolons Semicolon.

%type statement { Held<Statement> }
%type command { Held<Statement> }
statement(A) ::= here(H) command(S). { S->range = c.since(H.offset); A = S; }

// The token that comes next.
here(A) ::= . { A = yyLookaheadToken; }

%code {
#undef c

namespace hq::syntax {
namespace {

// The parser's stack as it would be after some more terminals: its lower part, and states on top of that.
class Trial {
 public:
  explicit Trial(const yyParser& parser) : top_(parser.yytos), action_(parser.yytos->stateno) {}

  bool shift(Terminal terminal) {
    while (true) {
      action_ = yy_find_shift_action(static_cast<YYCODETYPE>(terminal), action_);
      if (action_ < YY_MIN_REDUCE) {
        break;
      }
      reduce(action_ - YY_MIN_REDUCE);
    }
    if (action_ > YY_MAX_SHIFTREDUCE) {
      return action_ == YY_ACCEPT_ACTION;
    }
    if (action_ > YY_MAX_SHIFT) {
      action_ += YY_MIN_REDUCE - YY_MIN_SHIFTREDUCE;
    }
    pushed_.push_back(action_);
    return true;
  }

 private:
  void reduce(int rule) {
    for (int i = yyRuleInfoNRhs[rule]; i < 0; ++i) {
      if (pushed_.empty()) {
        --top_;
      } else {
        pushed_.pop_back();
      }
    }
    action_ = yy_find_reduce_action(pushed_.empty() ? top_->stateno : pushed_.back(), yyRuleInfoLhs[rule]);
    pushed_.push_back(action_);
  }

  const yyStackEntry* top_;
  YYACTIONTYPE action_;
  // A string holds the usual few states without allocating.
  std::u16string pushed_;
};

}  // namespace

Automaton::Automaton(Context& context) : context_(context), parser_(lemonAlloc(std::malloc, &context)) {
  if (parser_ == nullptr) {
    throw std::bad_alloc();
  }
}

Automaton::~Automaton() {
  lemonFree(parser_, std::free);
}

bool Automaton::accepts(std::initializer_list<Terminal> terminals) const {
  Trial trial(*static_cast<const yyParser*>(parser_));
  for (const Terminal terminal : terminals) {
    if (!trial.shift(terminal)) {
      return false;
    }
  }
  return true;
}

void Automaton::feed(Terminal terminal, const Token& token) {
  lemon(parser_, terminal, token);
  context_.consumed = token.end();
}

int Automaton::terminal_count() {
  return YYNTOKEN;
}

std::string_view Automaton::name_of(Terminal terminal) {
  return yyTokenName[terminal];
}

}  // namespace hq::syntax
}
