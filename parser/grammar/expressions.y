// Expressions, in three layers: `expr` has logic and comparisons, `operand` arithmetic, `primary` the rest.

%type expr { HeldExpression }
expr(A) ::= operand(A).
expr(A) ::= expr(X) OR expr(Y). { A = chain(c, X, "or", Y); }
expr(A) ::= expr(X) AND expr(Y). { A = chain(c, X, "and", Y); }
expr(A) ::= NOT(T) expr(X). { A = prefix(c, T, "not", X); }
expr(A) ::= expr(X) Equal expr(Y). { A = infix(c, X, "=", Y); }
expr(A) ::= expr(X) NotEqual expr(Y). { A = infix(c, X, "<>", Y); }
expr(A) ::= expr(X) NullSafeEqual expr(Y). { A = infix(c, X, "<=>", Y); }
expr(A) ::= expr(X) Less|LessEqual|Greater|GreaterEqual(O) expr(Y). { A = infix(c, X, O.text(), Y); }
expr(A) ::= expr(X) IsBeforeDistinct not_opt(N) DISTINCT FROM expr(Y). {
  A = negated_if(c, !N, infix(c, X, "<=>", Y));
}
expr(A) ::= expr(X) IS not_opt(N) NULL. { A = postfix(c, X, N ? "isnotnull" : "isnull"); }
expr(A) ::= expr(X) IS not_opt(N) TRUE. { A = postfix(c, X, N ? "isnottrue" : "istrue"); }
expr(A) ::= expr(X) IS not_opt(N) FALSE. { A = postfix(c, X, N ? "isnotfalse" : "isfalse"); }
expr(A) ::= expr(X) infix_not(N) LIKE operand(Y). { A = negated_if(c, N, infix(c, X, "like", Y)); }
expr(A) ::= expr(X) infix_not(N) RLIKE|REGEXP operand(Y). { A = negated_if(c, N, infix(c, X, "rlike", Y)); }
expr(A) ::= expr(X) infix_not(N) LIKE ANY expr_list(L). {
  A = negated_if(c, N, call_on(c, X, "likeany", take(L)));
}
expr(A) ::= expr(X) infix_not(N) LIKE ALL expr_list(L). {
  A = negated_if(c, N, call_on(c, X, "likeall", take(L)));
}
expr(A) ::= expr(X) infix_not(N) BETWEEN operand(L) AND operand(H). {
  A = negated_if(c, N, call_on(c, X, "between", {share(L), share(H)}));
}
expr(A) ::= expr(X) infix_not(N) IN expr_list(L). { A = negated_if(c, N, call_on(c, X, "in", take(L))); }
expr(A) ::= expr(X) infix_not(N) IN enclosed_query(Q). {
  A = negated_if(c, N, subquery(c, X->range.offset, Subquery::Kind::in, X, Q));
}

%type not_opt { bool }
not_opt(A) ::= . { A = false; }
not_opt(A) ::= NOT. { A = true; }

%type infix_not { bool }
infix_not(A) ::= . [LIKE] { A = false; }
infix_not(A) ::= InfixNot. { A = true; }

%type operand { HeldExpression }
operand(A) ::= primary(A).
operand(A) ::= operand(X) Bar(O) operand(Y). { A = infix(c, X, O.text(), Y); }
operand(A) ::= operand(X) Ampersand(O) operand(Y). { A = infix(c, X, O.text(), Y); }
operand(A) ::= operand(X) Concatenate operand(Y). { A = chain(c, X, "concat", Y); }
operand(A) ::= operand(X) Plus|Minus(O) operand(Y). { A = infix(c, X, O.text(), Y); }
operand(A) ::= operand(X) Star|Slash|Percent|DIV(O) operand(Y). { A = infix(c, X, to_lower(O.text()), Y); }
operand(A) ::= operand(X) Caret(O) operand(Y). { A = infix(c, X, O.text(), Y); }
operand(A) ::= Tilde(T) operand(X). { A = prefix(c, T, "~", X); }
operand(A) ::= Minus(T) operand(X). [Tilde] { A = prefix(c, T, "negative", X); }
operand(A) ::= Plus(T) operand(X). [Tilde] { A = prefix(c, T, "positive", X); }

%type primary { HeldExpression }
primary(A) ::= path(A).
primary(A) ::= compound(A).

%type path { HeldExpression }
path(A) ::= Identifier(N). { A = column(c, N); }
path(A) ::= path(X) Dot Identifier(N). { A = field(c, X, N); }

%type compound { HeldExpression }
compound(A) ::= compound(X) Dot Identifier(N). { A = field(c, X, N); }
compound(A) ::= primary(X) LeftBracket expr(I) RightBracket. { A = infix(c, X, "index", I); }
compound(A) ::= function(A).
compound(A) ::= function(F) OVER window(W). { A = over(c, F, W); }
compound(A) ::= LeftParen(T) expr(X) RightParen. { A = parenthesized(c, T, X); }
compound(A) ::= LeftParen(T) exprs(L) Comma expr(X) RightParen. { A = parenthesized(c, T, L, X); }
compound(A) ::= enclosed_query(Q). [Yield] { A = subquery(c, Q->range.offset, Subquery::Kind::scalar, {}, Q); }
compound(A) ::= EXISTS(T) enclosed_query(Q). { A = subquery(c, T.offset, Subquery::Kind::exists, {}, Q); }
compound(A) ::= CAST(T) LeftParen expr(X) AS type(Y) RightParen. { A = cast(c, T, X, take(Y)); }
compound(A) ::= CASE(T) expr_opt(X) branches(B) else_opt(E) END. { A = case_of(c, T, X, B, E); }
compound(A) ::= CURRENT_DATE|CURRENT_TIMESTAMP(T) parentheses_opt. {
  A = call(c, T.offset, to_lower(T.text()), {});
}

parentheses_opt ::= .
parentheses_opt ::= LeftParen RightParen.

%type expr_opt { HeldExpression }
expr_opt(A) ::= . { A = {}; }
expr_opt(A) ::= expr(A).

%type branches { HeldExpressions }
branches(A) ::= WHEN expr(W) THEN expr(T). { A = c.hold(Expressions{share(W), share(T)}); }
branches(A) ::= branches(A) WHEN expr(W) THEN expr(T). { A->push_back(share(W)); A->push_back(share(T)); }

%type else_opt { HeldExpression }
else_opt(A) ::= . { A = {}; }
else_opt(A) ::= ELSE expr(X). { A = X; }

%type exprs { HeldExpressions }
%type expr_list { HeldExpressions }
exprs(A) ::= expr(X). { A = c.append<Expressions>({}, share(X)); }
exprs(A) ::= exprs(A) Comma expr(X). { A->push_back(share(X)); }
expr_list(A) ::= LeftParen exprs(L) RightParen. { A = L; }

// Calls.

%type function { HeldExpression }
function(A) ::= path(N) LeftParen RightParen. { A = function_call(c, N, false, {}); }
function(A) ::= path(N) LeftParen arguments(L) RightParen. { A = function_call(c, N, false, L); }
function(A) ::= path(N) LeftParen ALL arguments(L) RightParen. { A = function_call(c, N, false, L); }
function(A) ::= path(N) LeftParen DISTINCT arguments(L) RightParen. { A = function_call(c, N, true, L); }
function(A) ::= path(N) LeftParen expr(X) FROM expr(Y) RightParen. { A = call_with_from(c, N, X, {share(Y)}); }
function(A) ::= path(N) LeftParen expr(X) FROM expr(Y) FOR expr(Z) RightParen. {
  A = call_with_from(c, N, X, {share(Y), share(Z)});
}
function(A) ::= path(N) LeftParen expr(X) TO Identifier(U) RightParen. { A = call_with_to(c, N, X, U); }

%type arguments { HeldExpressions }
arguments(A) ::= argument(X). { A = c.append<Expressions>({}, share(X)); }
arguments(A) ::= arguments(A) Comma argument(X). { A->push_back(share(X)); }

%type argument { HeldExpression }
argument(A) ::= expr(A).
argument(A) ::= star(A).

%type star { HeldExpression }
star(A) ::= Star(T). { A = star(c, {}, T); }
star(A) ::= path(Q) Dot Star(T). { A = star(c, Q, T); }

// Literals and intervals.

compound(A) ::= NULL(T). { A = literal(c, T, LiteralKind::null, "null"); }
compound(A) ::= TRUE|FALSE(T). { A = literal(c, T, LiteralKind::boolean, to_lower(T.text())); }
compound(A) ::= Question(T). { A = parameter(c, T); }
compound(A) ::= CharsetString(T). { A = literal(c, T, LiteralKind::string, charset_string_of(T)); }
compound(A) ::= DATE(T) String(S). { A = literal(c, T, LiteralKind::date, string_of(S)); }
compound(A) ::= TIMESTAMP(T) String(S). { A = literal(c, T, LiteralKind::timestamp, string_of(S)); }
compound(A) ::= TIMESTAMPLOCALTZ(T) String(S). { A = literal(c, T, LiteralKind::timestamp_local, string_of(S)); }
compound(A) ::= amount(A). [Yield]
compound(A) ::= amount(X) time_unit(U). { A = interval(c, X->range.offset, X, U); }
// Only a literal in parentheses makes an interval: in `(a + b) day`, the last word is an alias.
compound(A) ::= LeftParen(T) amount(X) RightParen. { A = parenthesized(c, T, X); }
compound(A) ::= LeftParen(T) amount(X) RightParen time_unit(U). { A = interval(c, T.offset, X, U); }
compound(A) ::= INTERVAL(T) amount(X) time_unit(U). { A = interval(c, T.offset, X, U); }
compound(A) ::= INTERVAL(T) Minus(M) amount(X) time_unit(U). {
  A = interval(c, T.offset, prefix(c, M, "negative", X), U);
}
compound(A) ::= INTERVAL(T) LeftParen expr(X) RightParen time_unit(U). { A = interval(c, T.offset, X, U); }

%type amount { HeldExpression }
amount(A) ::= Number(T). { A = number(c, T); }
amount(A) ::= string(A).

%type string { HeldExpression }
string(A) ::= String(T). { A = literal(c, T, LiteralKind::string, string_of(T)); }
string(A) ::= string(X) String(T). { A = continued_string(c, X, T); }

%type time_unit { const char* }
time_unit(A) ::= YEAR|YEARS. [Yield] { A = "year"; }
time_unit(A) ::= MONTH|MONTHS. { A = "month"; }
time_unit(A) ::= DAY|DAYS. [Yield] { A = "day"; }
time_unit(A) ::= HOUR|HOURS. { A = "hour"; }
time_unit(A) ::= MINUTE|MINUTES. { A = "minute"; }
time_unit(A) ::= SECOND|SECONDS. { A = "second"; }
time_unit(A) ::= YEAR|YEARS TO MONTH|MONTHS. { A = "year to month"; }
time_unit(A) ::= DAY|DAYS TO SECOND|SECONDS. { A = "day to second"; }
