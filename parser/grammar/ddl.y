// Databases, views, functions, macros, and the upkeep of tables.

command(A) ::= CREATE database if_not_exists(I) Identifier(N) comment_opt(M) location_opt(L)
               database_properties(P). {
  A = statement(&c, CreateDatabase{name_of(N), I, optional_string_of(M), optional_string_of(L), take(P)});
}
command(A) ::= DROP database if_exists(I) Identifier(N) cascade(X). {
  A = statement(&c, DropDatabase{name_of(N), I, X});
}
command(A) ::= USE Identifier(N). { A = statement(&c, UseDatabase{name_of(N)}); }

%type database_properties { Held<Properties> }
database_properties(A) ::= . { A = {}; }
database_properties(A) ::= WITH DBPROPERTIES property_list(P). { A = P; }

%type cascade { bool }
cascade(A) ::= . { A = false; }
cascade(A) ::= RESTRICT. { A = false; }
cascade(A) ::= CASCADE. { A = true; }

command(A) ::= DROP table_kind(K) if_exists(I) table_name(N) purge(P). {
  A = statement(&c, DropTable{K, take(N), I, P});
}

%type table_kind { TableKind }
table_kind(A) ::= TABLE. { A = TableKind::table; }
table_kind(A) ::= VIEW. { A = TableKind::view; }
table_kind(A) ::= MATERIALIZED VIEW. { A = TableKind::materialized_view; }

%type purge { bool }
purge(A) ::= . { A = false; }
purge(A) ::= PURGE. { A = true; }

command(A) ::= CREATE or_replace(R) VIEW if_not_exists(I) table_name(N) view_columns_opt(L) comment_opt(M)
               partitioned_on(O) table_properties_opt(P) AS query(Q). {
  A = statement(&c, CreateView{take(N), R, I, take(L), optional_string_of(M), take(O), take(P), share(Q)});
}
command(A) ::= CREATE MATERIALIZED VIEW if_not_exists(I) table_name(N) rewrite_opt(W) comment_opt(M)
               partitioned_on(O) row_format_opt(R) file_format_opt(F) location_opt(L) table_properties_opt(P)
               AS query(Q). {
  A = statement(&c, CreateMaterializedView{take(N), I, W, optional_string_of(M), take(O), take_optional(R),
                                           take_optional(F), optional_string_of(L), take(P), share(Q)});
}

%type or_replace { bool }
or_replace(A) ::= . { A = false; }
or_replace(A) ::= OR REPLACE. { A = true; }

%type view_columns_opt { Held<std::vector<ViewColumn>> }
%type view_columns { Held<std::vector<ViewColumn>> }
view_columns_opt(A) ::= . { A = {}; }
view_columns_opt(A) ::= LeftParen view_columns(L) RightParen. { A = L; }
view_columns(A) ::= Identifier(N) comment_opt(M). {
  A = c.append<std::vector<ViewColumn>>({}, {name_of(N), optional_string_of(M)});
}
view_columns(A) ::= view_columns(A) Comma Identifier(N) comment_opt(M). {
  A->push_back({name_of(N), optional_string_of(M)});
}

%type partitioned_on { Held<Names> }
partitioned_on(A) ::= . { A = {}; }
partitioned_on(A) ::= PARTITIONED ON name_list(L). { A = L; }

%type rewrite_opt { bool }
%type rewrite { bool }
rewrite_opt(A) ::= . { A = true; }
rewrite_opt(A) ::= rewrite(A).
rewrite(A) ::= ENABLE REWRITE. { A = true; }
rewrite(A) ::= DISABLE REWRITE. { A = false; }

command(A) ::= CREATE temporary(T) FUNCTION table_name(N) AS String(S) resources_opt(R). {
  A = statement(&c, CreateFunction{take(N), T, string_of(S), take(R)});
}
command(A) ::= DROP temporary(T) FUNCTION if_exists(I) table_name(N). {
  A = statement(&c, DropFunction{take(N), T, I});
}
command(A) ::= RELOAD FUNCTION|FUNCTIONS. { A = statement(&c, ReloadFunctions{}); }

%token_class resource_kind JAR|FILE|ARCHIVE.
%type resources_opt { Held<std::vector<FunctionResource>> }
%type resources { Held<std::vector<FunctionResource>> }
resources_opt(A) ::= . { A = {}; }
resources_opt(A) ::= USING resources(R). { A = R; }
resources(A) ::= resource_kind(K) String(S). {
  A = c.append<std::vector<FunctionResource>>({}, {name_of(K).text, string_of(S)});
}
resources(A) ::= resources(A) Comma resource_kind(K) String(S). { A->push_back({name_of(K).text, string_of(S)}); }

command(A) ::= CREATE TEMPORARY MACRO Identifier(N) LeftParen parameters_opt(P) RightParen expr(X). {
  A = statement(&c, CreateMacro{name_of(N), take(P), share(X)});
}
command(A) ::= DROP TEMPORARY MACRO if_exists(I) Identifier(N). { A = statement(&c, DropMacro{name_of(N), I}); }

%type parameters_opt { Held<ColumnDefinitions> }
%type parameters { Held<ColumnDefinitions> }
parameters_opt(A) ::= . { A = {}; }
parameters_opt(A) ::= parameters(A).
parameters(A) ::= plain_column(X). { A = c.append<ColumnDefinitions>({}, take(X)); }
parameters(A) ::= parameters(A) Comma plain_column(X). { A->push_back(take(X)); }

command(A) ::= MSCK repair(R). { A = statement(&c, Msck{R}); }
command(A) ::= MSCK repair(R) TABLE table_name(N) partition_opt(P). {
  A = statement(&c, Msck{R, take(N), take(P)});
}
command(A) ::= MSCK repair(R) TABLE table_name(N) partition_opt(P) ADD|DROP|SYNC(T) PARTITIONS. {
  A = statement(&c, Msck{R, take(N), take(P), !T.is_word("drop"), !T.is_word("add")});
}
command(A) ::= ALTER TABLE table_name(N) RECOVER PARTITIONS. { A = statement(&c, Msck{true, take(N)}); }

%type repair { bool }
repair(A) ::= . { A = false; }
repair(A) ::= REPAIR. { A = true; }

command(A) ::= analyze(X). { A = statement(&c, take(X)); }
command(A) ::= analyze(X) NOSCAN. { X->noscan = true; A = statement(&c, take(X)); }
command(A) ::= analyze(X) FOR COLUMNS names_opt(L). {
  X->for_columns = true;
  X->columns = take(L);
  A = statement(&c, take(X));
}

%type analyze { Held<Analyze> }
analyze(A) ::= AnalyzeBeforeTable TABLE table_name(N) partition_opt(P) COMPUTE STATISTICS. {
  A = c.hold(Analyze{take(N), take(P)});
}

%type names_opt { Held<Names> }
names_opt(A) ::= . { A = {}; }
names_opt(A) ::= names(A).

command(A) ::= LOCK lock_target(L) SHARED. { A = statement(&c, take(L)); }
command(A) ::= LOCK lock_target(L) EXCLUSIVE. { L->mode = Lock::Mode::exclusive; A = statement(&c, take(L)); }
command(A) ::= UNLOCK lock_target(L). { L->mode = Lock::Mode::unlock; A = statement(&c, take(L)); }

command(A) ::= BACKUP CATALOG TO String(S). {
  A = statement(&c, CatalogMaintenance{CatalogMaintenance::Kind::backup, string_of(S)});
}
command(A) ::= RESTORE CATALOG FROM String(S). {
  A = statement(&c, CatalogMaintenance{CatalogMaintenance::Kind::restore, string_of(S)});
}
command(A) ::= CHECK CATALOG. { A = statement(&c, CatalogMaintenance{}); }

%type lock_target { Held<Lock> }
lock_target(A) ::= TABLE table_name(N) partition_opt(P). { A = c.hold(Lock{.name = take(N), .partition = take(P)}); }
lock_target(A) ::= database Identifier(N). { A = c.hold(Lock{.name = {name_of(N).text, "", N.range()}}); }
