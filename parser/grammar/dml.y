// Statements that change or move rows.

command(A) ::= insert(I). { A = statement(&c, take(I)); }
command(A) ::= WITH common_tables(W) insert(I). { I->with = take(W); A = statement(&c, take(I)); }

%type insert { Held<Insert> }
insert(A) ::= single_branch(B). { A = c.hold(Insert{.branches = {take(B)}}); }
insert(A) ::= FROM from_clause(S) insert_branches(B). { A = c.hold(multi_insert(S, B)); }

%type single_branch { Held<InsertBranch> }
single_branch(A) ::= table_target(T) query_body(Q). { A = insert_branch(c, T, {}, Q); }
single_branch(A) ::= table_target(T) name_list(L) query_body(Q). { A = insert_branch(c, T, L, Q); }
single_branch(A) ::= directory_target(T) query_body(Q). { A = insert_branch(c, T, {}, Q); }

%type insert_branches { Held<std::vector<InsertBranch>> }
insert_branches(A) ::= insert_branch(B). { A = c.append<std::vector<InsertBranch>>({}, take(B)); }
insert_branches(A) ::= insert_branches(A) insert_branch(B). { A->push_back(take(B)); }

%type insert_branch { Held<InsertBranch> }
insert_branch(A) ::= table_target(T) name_list_opt(L) branch_query(Q). { A = insert_branch(c, T, L, Q); }
insert_branch(A) ::= directory_target(T) branch_query(Q). { A = insert_branch(c, T, {}, Q); }

%type branch_query { HeldQuery }
branch_query(A) ::= sourceless_select(A).
branch_query(A) ::= sourceless_select(Q) closing_clauses(L). { A = with_clauses(c, Q, L); }

%type table_target { Held<InsertBranch> }
table_target(A) ::= INSERT(T) INTO table_opt table_name(N) partition_opt(P). {
  A = c.hold(InsertBranch{TableDestination{take(N), take(P)}, nullptr, T.range()});
}
table_target(A) ::= INSERT(T) OVERWRITE TABLE table_name(N) partition_opt(P) if_not_exists(I). {
  A = c.hold(InsertBranch{TableDestination{take(N), take(P), {}, true, I}, nullptr, T.range()});
}

%type directory_target { Held<InsertBranch> }
directory_target(A) ::= INSERT(T) OVERWRITE local(L) DIRECTORY String(P) row_format_opt(R) file_format_opt(F). {
  A = c.hold(InsertBranch{DirectoryDestination{string_of(P), L, take_optional(R), take_optional(F)}, nullptr,
                          T.range()});
}

%type local { bool }
local(A) ::= . { A = false; }
local(A) ::= LOCAL. { A = true; }

command(A) ::= UPDATE table_name(N) SET assignments(L) where_opt(W). {
  A = statement(&c, Update{take(N), take(L), share(W)});
}
command(A) ::= DELETE FROM table_name(N) where_opt(W). { A = statement(&c, Delete{take(N), share(W)}); }

%type assignments { Held<std::vector<Assignment>> }
assignments(A) ::= Identifier(N) Equal expr(X). {
  A = c.append<std::vector<Assignment>>({}, {name_of(N), share(X)});
}
assignments(A) ::= assignments(A) Comma Identifier(N) Equal expr(X). { A->push_back({name_of(N), share(X)}); }

command(A) ::= MERGE INTO table_name(N) alias_opt(L) USING source(S) ON expr(X) merge_clauses(M). {
  A = statement(&c, Merge{take(N), name_of(L), share(S), share(X), take(M)});
}

%type merge_clauses { Held<std::vector<MergeClause>> }
merge_clauses(A) ::= merge_clause(M). { A = c.append<std::vector<MergeClause>>({}, take(M)); }
merge_clauses(A) ::= merge_clauses(A) merge_clause(M). { A->push_back(take(M)); }

%type merge_clause { Held<MergeClause> }
merge_clause(A) ::= WHEN(T) MATCHED merge_condition(X) THEN UPDATE SET assignments(L). {
  A = c.hold(MergeClause{MergeClause::Action::update, share(X), take(L), {}, {}, c.since(T.offset)});
}
merge_clause(A) ::= WHEN(T) MATCHED merge_condition(X) THEN DELETE. {
  A = c.hold(MergeClause{MergeClause::Action::remove, share(X), {}, {}, {}, c.since(T.offset)});
}
merge_clause(A) ::= WHEN(T) NOT MATCHED merge_condition(X) THEN INSERT name_list_opt(L) VALUES expr_list(V). {
  A = c.hold(MergeClause{MergeClause::Action::insert, share(X), {}, take(L), take(V), c.since(T.offset)});
}

%type merge_condition { HeldExpression }
merge_condition(A) ::= . { A = {}; }
merge_condition(A) ::= AND expr(X). { A = X; }

command(A) ::= load(L). { A = statement(&c, take(L)); }
command(A) ::= load(L) INPUTFORMAT String(F) SERDE String(S). {
  L->input_format = string_of(F);
  L->serde = string_of(S);
  A = statement(&c, take(L));
}

%type load { Held<Load> }
load(A) ::= LOAD DATA local(L) INPATH String(S) overwrite(O) INTO TABLE table_name(N) partition_opt(P). {
  A = c.hold(Load{string_of(S), S.range(), L, O, take(N), take(P)});
}

%type overwrite { bool }
overwrite(A) ::= . { A = false; }
overwrite(A) ::= OVERWRITE. { A = true; }

command(A) ::= EXPORT TABLE table_name(N) partition_opt(P) TO String(S). {
  A = statement(&c, Export{take(N), take(P), string_of(S)});
}
command(A) ::= IMPORT FROM String(S) location_opt(L). {
  A = statement(&c, Import{.path = string_of(S), .location = optional_string_of(L)});
}
command(A) ::= IMPORT external(E) TABLE table_name(N) partition_opt(P) FROM String(S) location_opt(L). {
  A = statement(&c, Import{E, take(N), take(P), string_of(S), optional_string_of(L)});
}

%type external { bool }
external(A) ::= . { A = false; }
external(A) ::= EXTERNAL. { A = true; }

command(A) ::= TRUNCATE table_opt table_name(N) partition_opt(P). { A = statement(&c, Truncate{take(N), take(P)}); }
command(A) ::= TRUNCATE table_opt table_name(N) partition_opt(P) COLUMNS name_list(L). {
  A = statement(&c, Truncate{take(N), take(P), take(L)});
}
