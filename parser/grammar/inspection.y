// SHOW, DESCRIBE and EXPLAIN.

command(A) ::= SHOW show(S). { A = statement(&c, take(S)); }
command(A) ::= SHOW listing(S) pattern_opt(P). { S->pattern = take_optional(P); A = statement(&c, take(S)); }
command(A) ::= SHOW listing(S) LIKE pattern(P). {
  S->pattern = take(P);
  S->like = true;
  A = statement(&c, take(S));
}

%type listing { Held<Show> }
listing(A) ::= DATABASES|SCHEMAS. { A = c.hold(Show{Show::Kind::databases}); }
listing(A) ::= TABLES in_database(D). { A = c.hold(Show{Show::Kind::tables, name_of(D)}); }
listing(A) ::= VIEWS in_database(D). { A = c.hold(Show{Show::Kind::views, name_of(D)}); }
listing(A) ::= MATERIALIZED VIEWS in_database(D). { A = c.hold(Show{Show::Kind::materialized_views, name_of(D)}); }
listing(A) ::= FUNCTIONS. { A = c.hold(Show{Show::Kind::functions}); }
listing(A) ::= COLUMNS FROM|IN table_name(N) in_database(D). {
  if (D.length > 0) {
    require_once(!N->database.empty(), D);
    N->database = name_of(D).text;
  }
  A = c.hold(Show{Show::Kind::columns, {}, take(N)});
}

in_database(A) ::= . { A = {}; }
in_database(A) ::= FROM|IN Identifier(N). { A = N; }

%type pattern_opt { Held<std::string> }
%type pattern { Held<std::string> }
pattern_opt(A) ::= . { A = {}; }
pattern_opt(A) ::= pattern(A).
pattern(A) ::= String(S). { A = c.hold(string_of(S)); }
pattern(A) ::= Identifier(N). { A = c.hold(name_of(N).text); }
pattern(A) ::= Identifier(D) Dot Identifier(N). { A = c.hold(name_of(D).text + "." + name_of(N).text); }

%type show { Held<Show> }
show(A) ::= TABLE EXTENDED in_database(D) LIKE pattern(L) partition_opt(P). {
  A = c.hold(Show{Show::Kind::table_extended, name_of(D), {}, take(P), take(L), true});
}
show(A) ::= PARTITIONS table_name(N) partition_opt(P). {
  A = c.hold(Show{Show::Kind::partitions, {}, take(N), take(P)});
}
show(A) ::= TBLPROPERTIES table_name(N). { A = c.hold(Show{Show::Kind::table_properties, {}, take(N)}); }
show(A) ::= TBLPROPERTIES table_name(N) LeftParen String(K) RightParen. {
  A = c.hold(Show{.kind = Show::Kind::table_properties, .table = take(N), .key = string_of(K)});
}
show(A) ::= CREATE TABLE table_name(N). { A = c.hold(Show{Show::Kind::create_table, {}, take(N)}); }
show(A) ::= CREATE database Identifier(N). { A = c.hold(Show{Show::Kind::create_database, name_of(N)}); }
show(A) ::= LOCKS extended(E). { A = c.hold(Show{.kind = Show::Kind::locks, .extended = E}); }
show(A) ::= LOCKS database Identifier(N) extended(E). {
  A = c.hold(Show{.kind = Show::Kind::locks, .database = name_of(N), .extended = E});
}
show(A) ::= LOCKS table_name(N) partition_opt(P) extended(E). {
  A = c.hold(Show{.kind = Show::Kind::locks, .table = take(N), .partition = take(P), .extended = E});
}
show(A) ::= COMPACTIONS. { A = c.hold(Show{Show::Kind::compactions}); }
show(A) ::= TRANSACTIONS. { A = c.hold(Show{Show::Kind::transactions}); }
show(A) ::= CONF String(K). { A = c.hold(Show{.kind = Show::Kind::conf, .key = string_of(K)}); }

%type extended { bool }
extended(A) ::= . { A = false; }
extended(A) ::= EXTENDED. { A = true; }

%token_class describe DESCRIBE|DESC.
command(A) ::= describe database extended(E) Identifier(N). { A = statement(&c, DescribeDatabase{name_of(N), E}); }
command(A) ::= describe FUNCTION function_name(N). { A = statement(&c, DescribeFunction{take(N), false}); }
command(A) ::= describe FUNCTION EXTENDED function_name(N). { A = statement(&c, DescribeFunction{take(N), true}); }
command(A) ::= describe detail(D) table_name(N) partition_opt(P). {
  A = statement(&c, DescribeTable{D, take(N), take(P)});
}
command(A) ::= describe detail(D) table_name(N) partition(P) column_path(L). {
  A = statement(&c, DescribeTable{D, take(N), take(P), take(L)});
}
command(A) ::= describe detail(D) table_name(N) column_path(L) partition_opt(P). {
  A = statement(&c, DescribeTable{D, take(N), take(P), take(L)});
}

%type detail { DescribeTable::Detail }
detail(A) ::= . { A = DescribeTable::Detail::plain; }
detail(A) ::= EXTENDED. { A = DescribeTable::Detail::extended; }
detail(A) ::= FORMATTED. { A = DescribeTable::Detail::formatted; }

%type column_path { Held<Names> }
column_path(A) ::= Identifier(N). { A = c.append<Names>({}, name_of(N)); }
column_path(A) ::= column_path(A) Dot Identifier(N). { A->push_back(name_of(N)); }

// Operators and keywords name functions too.
%type function_name { Held<Name> }
function_name(A) ::= Identifier(N). { A = c.hold(name_of(N)); }
function_name(A) ::= AnyToken(N). { A = c.hold(name_of(N)); }
function_name(A) ::= String(S). { A = c.hold(Name{to_lower(string_of(S)), S.range()}); }
function_name(A) ::= Identifier(D) Dot Identifier(N). {
  A = c.hold(Name{name_of(D).text + "." + name_of(N).text, c.since(D.offset)});
}

statement(A) ::= EXPLAIN(T) explain_options(X) here(H) command(S). {
  S->range = c.since(H.offset);
  X->statement = share(S);
  A = statement(&c, take(X));
  A->range = c.since(T.offset);
}

%type explain_options { Held<Explain> }
explain_options(A) ::= . { A = c.hold(Explain{}); }
explain_options(A) ::= explain_options(A) EXTENDED. { A->extended = true; }
explain_options(A) ::= explain_options(A) FORMATTED. { A->formatted = true; }
explain_options(A) ::= explain_options(A) AST. { A->kind = Explain::Kind::ast; }
explain_options(A) ::= explain_options(A) LOGICAL|CBO. { A->kind = Explain::Kind::logical; }
explain_options(A) ::= explain_options(A) DEPENDENCY. { A->kind = Explain::Kind::dependency; }
explain_options(A) ::= explain_options(A) AUTHORIZATION. { A->kind = Explain::Kind::authorization; }
explain_options(A) ::= explain_options(A) LOCKS. { A->kind = Explain::Kind::locks; }
explain_options(A) ::= explain_options(A) ANALYZE. { A->kind = Explain::Kind::analyze; }
explain_options(A) ::= explain_options(A) REOPTIMIZATION|DEBUG.
explain_options(A) ::= explain_options(A) VECTORIZATION only_opt vectorization_detail.

only_opt ::= .
only_opt ::= ONLY.

vectorization_detail ::= .
vectorization_detail ::= SUMMARY|OPERATOR|EXPRESSION|DETAIL.
