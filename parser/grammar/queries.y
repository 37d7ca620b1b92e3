// Queries. One in parentheses is kept apart from the rest, so that `((SELECT 1))` has one reading.

command(A) ::= query(Q). { A = statement(&c, share(Q)); }

%type query { HeldQuery }
query(A) ::= open_query(A).
query(A) ::= enclosed_query(A).

%type enclosed_query { HeldQuery }
enclosed_query(A) ::= LeftParen(T) open_query(Q) RightParen. { Q->range = c.since(T.offset); A = Q; }
enclosed_query(A) ::= LeftParen(T) enclosed_query(Q) RightParen. { Q->range = c.since(T.offset); A = Q; }

%type open_query { HeldQuery }
open_query(A) ::= ordered_query(A).
open_query(A) ::= WITH(T) common_tables(W) query_body(Q). { A = with_common_tables(c, T, W, Q); }

%type query_body { HeldQuery }
query_body(A) ::= ordered_query(A).
query_body(A) ::= enclosed_query(A).

%type common_tables { Held<CommonTables> }
common_tables(A) ::= common_table(T). { A = c.append<CommonTables>({}, take(T)); }
common_tables(A) ::= common_tables(A) Comma common_table(T). { A->push_back(take(T)); }

%type common_table { Held<CommonTable> }
common_table(A) ::= Identifier(N) name_list_opt(L) AS enclosed_query(Q). {
  A = c.hold(CommonTable{name_of(N), take(L), share(Q)});
}

%type ordered_query { HeldQuery }
ordered_query(A) ::= select(A).
ordered_query(A) ::= set_operation(A).
ordered_query(A) ::= set_operand(Q) closing_clauses(L). { A = with_clauses(c, Q, L); }
ordered_query(A) ::= set_operation(Q) closing_clauses(L). { A = with_clauses(c, Q, L); }

%type set_operation { HeldQuery }
set_operation(A) ::= set_operand(X) set_operator(O) set_operand(Y). { A = set_operation(c, X, O, Y); }
set_operation(A) ::= set_operation(X) set_operator(O) set_operand(Y). { A = set_operation(c, X, O, Y); }

%type set_operand { HeldQuery }
set_operand(A) ::= select(A).
set_operand(A) ::= enclosed_query(A).

%type set_operator { SetOperator }
set_operator(A) ::= UNION keeps_duplicates(K). { A = {SetOperation::Kind::union_rows, K}; }
set_operator(A) ::= INTERSECT keeps_duplicates(K). { A = {SetOperation::Kind::intersect, K}; }
set_operator(A) ::= EXCEPT|MINUS keeps_duplicates(K). { A = {SetOperation::Kind::except, K}; }

%type keeps_duplicates { bool }
keeps_duplicates(A) ::= . { A = false; }
keeps_duplicates(A) ::= DISTINCT. { A = false; }
keeps_duplicates(A) ::= ALL. { A = true; }

%type closing_clauses { HeldQuery }
closing_clauses(A) ::= closing_clause(A).
closing_clauses(A) ::= closing_clauses(X) closing_clause(Y). { A = more_clauses(X, Y); }

%type closing_clause { HeldQuery }
closing_clause(A) ::= ORDER(T) BY sort_keys(K). { A = c.hold(Query{.order_by = take(K), .range = T.range()}); }
closing_clause(A) ::= SORT(T) BY sort_keys(K). { A = c.hold(Query{.sort_by = take(K), .range = T.range()}); }
closing_clause(A) ::= CLUSTER(T) BY exprs(L). {
  A = c.hold(Query{.cluster_by = key_list(c, L), .range = T.range()});
}
closing_clause(A) ::= DISTRIBUTE(T) BY exprs(L). {
  A = c.hold(Query{.distribute_by = key_list(c, L), .range = T.range()});
}
closing_clause(A) ::= LIMIT(T) limit(L). { A = c.hold(Query{.limit = take(L), .range = T.range()}); }

%type limit { Held<Limit> }
limit(A) ::= row_count(N). { A = c.hold(Limit{N}); }
limit(A) ::= row_count(O) Comma row_count(N). { A = c.hold(Limit{N, O}); }
limit(A) ::= row_count(N) OFFSET row_count(O). { A = c.hold(Limit{N, O}); }

%type row_count { int64_t }
row_count(A) ::= Number(N). { A = integer_of(N); }
row_count(A) ::= Question(T). { A = count_parameter(c, T); }

%type select { HeldQuery }
select(A) ::= values(A).
select(A) ::= select_head(H) filters(F). { A = select(c, H, {}, F); }
select(A) ::= select_head(H) FROM from_clause(S) filters(F). { A = select(c, H, S, F); }
select(A) ::= FROM(T) from_clause(S) sourceless_select(Q). { A = from_first(c, T.offset, S, Q); }

// What follows a leading FROM.
%type sourceless_select { HeldQuery }
sourceless_select(A) ::= select_head(H) filters(F). { A = select(c, H, {}, F); }
sourceless_select(A) ::= select_head(H) lateral_views(V) filters(F). { A = select(c, H, V, F); }

%type values { HeldQuery }
values(A) ::= VALUES(T) rows(R). { A = values(c, T, R); }

%type rows { Held<std::vector<Expressions>> }
rows(A) ::= expr_list(R). { A = c.append<std::vector<Expressions>>({}, take(R)); }
rows(A) ::= rows(A) Comma expr_list(R). { A->push_back(take(R)); }

%type select_head { HeldQuery }
select_head(A) ::= SELECT(T) hint_opt(H) distinct(D) select_items(I). {
  A = select_head(c, T, {hints_of(H), D, take(I)});
}
select_head(A) ::= SELECT(T) hint_opt(H) TRANSFORM LeftParen arguments(I) RightParen transform(X). {
  A = transform_head(c, T, H, I, X);
}
select_head(A) ::= MAP|REDUCE(T) arguments(I) transform(X). { A = transform_head(c, T, {}, I, X); }

hint_opt(A) ::= . { A = {}; }
hint_opt(A) ::= Hint(T). { A = T; }

%type distinct { bool }
distinct(A) ::= . { A = false; }
distinct(A) ::= ALL. { A = false; }
distinct(A) ::= DISTINCT. { A = true; }

%type select_items { Held<std::vector<SelectItem>> }
select_items(A) ::= select_item(I). { A = c.append<std::vector<SelectItem>>({}, take(I)); }
select_items(A) ::= select_items(A) Comma select_item(I). { A->push_back(take(I)); }

%type select_item { Held<SelectItem> }
select_item(A) ::= argument(X). { note_select_item(c, *X); A = c.hold(SelectItem{share(X)}); }
select_item(A) ::= expr(X) alias(N). { A = c.hold(SelectItem{share(X), {name_of(N)}}); }
select_item(A) ::= expr(X) AS name_list(L). { A = c.hold(SelectItem{share(X), take(L)}); }

%type transform { Held<Transform> }
transform(A) ::= row_format_opt(I) record_writer(W) USING String(S) transform_outputs(L) row_format_opt(O)
                 record_reader(R). {
  A = c.hold(Transform{{}, take_optional(I), optional_string_of(W), string_of(S), take(L), take_optional(O),
                       optional_string_of(R)});
}

record_writer(A) ::= . { A = {}; }
record_writer(A) ::= RECORDWRITER String(S). { A = S; }
record_reader(A) ::= . { A = {}; }
record_reader(A) ::= RECORDREADER String(S). { A = S; }

%type transform_outputs { Held<ColumnDefinitions> }
transform_outputs(A) ::= . { A = {}; }
transform_outputs(A) ::= AS output_columns(L). { A = L; }
transform_outputs(A) ::= AS LeftParen output_columns(L) RightParen. { A = L; }

%type output_columns { Held<ColumnDefinitions> }
output_columns(A) ::= output_column(X). { A = c.append<ColumnDefinitions>({}, take(X)); }
output_columns(A) ::= output_columns(A) Comma output_column(X). { A->push_back(take(X)); }

%type output_column { Held<ColumnDefinition> }
output_column(A) ::= Identifier(N). { A = c.hold(ColumnDefinition{name_of(N), TypeKind::string}); }
output_column(A) ::= plain_column(A).

%type filters { Held<Select> }
filters(A) ::= where_opt(W) group_by_opt(G) having_opt(H) named_windows_opt(N) qualify_opt(Q). {
  A = c.hold(Select{
      .where = share(W), .group_by = take_optional(G), .having = share(H), .windows = take(N), .qualify = share(Q)});
}

%type where_opt { HeldExpression }
where_opt(A) ::= . { A = {}; }
where_opt(A) ::= WHERE expr(X). { A = X; }

%type having_opt { HeldExpression }
having_opt(A) ::= . { A = {}; }
having_opt(A) ::= HAVING expr(X). { A = X; }

%type qualify_opt { HeldExpression }
qualify_opt(A) ::= . { A = {}; }
qualify_opt(A) ::= QUALIFY expr(X). { A = X; }

%type group_by_opt { Held<GroupBy> }
group_by_opt(A) ::= . { A = {}; }
group_by_opt(A) ::= GROUP(T) BY grouping(G). { G->range = c.since(T.offset); A = G; }

%type grouping { Held<GroupBy> }
grouping(A) ::= LeftParen RightParen. { A = c.hold(GroupBy{}); }
grouping(A) ::= exprs(L). { A = c.hold(GroupBy{.keys = key_list(c, L)}); }
grouping(A) ::= exprs(L) WITH rollup_or_cube(K). { A = c.hold(GroupBy{K, key_list(c, L)}); }
grouping(A) ::= rollup_or_cube(K) expr_list(L). { A = c.hold(GroupBy{K, take(L)}); }
grouping(A) ::= GROUPING SETS LeftParen grouping_sets(S) RightParen. {
  A = c.hold(GroupBy{GroupBy::Kind::grouping_sets, {}, take(S)});
}
grouping(A) ::= exprs(L) GROUPING SETS LeftParen grouping_sets(S) RightParen. {
  A = c.hold(GroupBy{GroupBy::Kind::grouping_sets, key_list(c, L), take(S)});
}

%type rollup_or_cube { GroupBy::Kind }
rollup_or_cube(A) ::= ROLLUP. { A = GroupBy::Kind::rollup; }
rollup_or_cube(A) ::= CUBE. { A = GroupBy::Kind::cube; }

%type grouping_sets { Held<std::vector<Expressions>> }
grouping_sets(A) ::= grouping_set(S). { A = c.append<std::vector<Expressions>>({}, take(S)); }
grouping_sets(A) ::= grouping_sets(A) Comma grouping_set(S). { A->push_back(take(S)); }

%type grouping_set { HeldExpressions }
grouping_set(A) ::= LeftParen RightParen. { A = {}; }
grouping_set(A) ::= expr(X). { A = c.hold(tuple_items(c, share(X))); }
