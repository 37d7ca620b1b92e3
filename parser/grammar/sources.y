// What FROM names.

%type from_clause { HeldSource }
from_clause(A) ::= sources(A).
from_clause(A) ::= UNIQUEJOIN(T) unique_sources(L). { A = unique_join(c, T, L); }

%type unique_sources { Held<UniqueSources> }
unique_sources(A) ::= unique_source(X) Comma unique_source(Y). { A = c.hold(UniqueSources{take(X), take(Y)}); }
unique_sources(A) ::= unique_sources(A) Comma unique_source(X). { A->push_back(take(X)); }

%type unique_source { Held<UniqueSource> }
unique_source(A) ::= PRESERVE unique_source(X). { X->preserved = true; A = X; }
unique_source(A) ::= table_name(N) sample_opt(S) alias_opt(L) expr_list(K). {
  A = c.hold(UniqueSource{false, share(named_table(c, N, {}, S, L)), take(K)});
}

%type sources { HeldSource }
sources(A) ::= source(A).
sources(A) ::= sources(L) join_kind(K) source(R). { A = joined(c, L, K, R, {}, {}); }
sources(A) ::= sources(L) join_kind(K) source(R) ON expr(X). { A = joined(c, L, K, R, X, {}); }
sources(A) ::= sources(L) join_kind(K) source(R) USING name_list(U). { A = joined(c, L, K, R, {}, U); }

%type join_kind { JoinKind }
join_kind(A) ::= Comma. { A = JoinKind::cross; }
join_kind(A) ::= JOIN. { A = JoinKind::inner; }
join_kind(A) ::= INNER JOIN. { A = JoinKind::inner; }
join_kind(A) ::= CROSS JOIN. { A = JoinKind::cross; }
join_kind(A) ::= LEFT outer JOIN. { A = JoinKind::left_outer; }
join_kind(A) ::= RIGHT outer JOIN. { A = JoinKind::right_outer; }
join_kind(A) ::= FULL outer JOIN. { A = JoinKind::full_outer; }
join_kind(A) ::= LEFT SEMI JOIN. { A = JoinKind::left_semi; }

%type outer { bool }
outer(A) ::= . { A = false; }
outer(A) ::= OUTER. { A = true; }

%type source { HeldSource }
source(A) ::= table_name(N) read_properties(P) sample_opt(S) alias_opt(L). { A = named_table(c, N, P, S, L); }
source(A) ::= enclosed_query(Q) alias(N) name_list_opt(L). { A = derived_table(c, Q->range.offset, Q, N, L); }
source(A) ::= TABLE(T) LeftParen values(Q) RightParen alias(N) name_list_opt(L). {
  A = derived_table(c, T.offset, Q, N, L);
}
source(A) ::= LeftParen(T) sources(S) RightParen. { S->range = c.since(T.offset); A = S; }
source(A) ::= source(S) lateral_view(V). { A = c.hold(stacked_on(share(S), take(V))); }
source(A) ::= source(S) CommaBeforeLateral lateral_view(V). { A = c.hold(stacked_on(share(S), take(V))); }

%type read_properties { Held<Properties> }
read_properties(A) ::= . { A = {}; }
read_properties(A) ::= property_list(A).

%type sample_opt { Held<TableSample> }
sample_opt(A) ::= . { A = {}; }
sample_opt(A) ::= TABLESAMPLE(T) LeftParen sample(S) RightParen. { S->range = c.since(T.offset); A = S; }

%type sample { Held<TableSample> }
sample(A) ::= BUCKET Number(B) OUT OF Number(N). { A = bucket_sample(c, B, N, {}); }
sample(A) ::= BUCKET Number(B) OUT OF Number(N) ON exprs(L). { A = bucket_sample(c, B, N, L); }
sample(A) ::= Number(N) PERCENT. { A = percent_sample(c, N); }
sample(A) ::= Number(N) ROWS. { A = rows_sample(c, N); }
sample(A) ::= Identifier(N). { A = bytes_sample(c, N); }

%type lateral_views { HeldSource }
lateral_views(A) ::= lateral_view(A).
lateral_views(A) ::= lateral_views(S) lateral_view(V). { A = c.hold(stacked_on(share(S), take(V))); }

%type lateral_view { HeldSource }
lateral_view(A) ::= LATERAL(T) VIEW outer(O) function(F) Identifier(N). { A = lateral_view(c, T, O, F, N, {}); }
// As in Hive, a comma after these names is followed by another name, never by a table to join.
lateral_view(A) ::= LATERAL(T) VIEW outer(O) function(F) Identifier(N) AS names(L). [Yield] {
  A = lateral_view(c, T, O, F, N, L);
}
lateral_view(A) ::= LATERAL(T) TABLE LeftParen values(V) RightParen alias(N) name_list_opt(L). {
  A = lateral_view(c, T, false, inline_rows(c, T, V), N, L);
}
