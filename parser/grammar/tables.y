// CREATE TABLE, and the clauses that it shares with other statements.

command(A) ::= create_table(T). { A = statement(&c, take(T)); }
command(A) ::= create_table(T) AS query(Q). { T->query = share(Q); A = statement(&c, take(T)); }

%type table_head { Held<CreateTable> }
table_head(A) ::= CREATE temporary(T) transactional(X) external(E) TABLE if_not_exists(I) table_name(N). {
  A = c.hold(CreateTable{take(N), T, E, X, I});
}

%type temporary { bool }
temporary(A) ::= . { A = false; }
temporary(A) ::= TEMPORARY. { A = true; }

%type transactional { bool }
transactional(A) ::= . { A = false; }
transactional(A) ::= TRANSACTIONAL. { A = true; }

// Hive wants the clauses in one order. Any order is as clear.
%type create_table { Held<CreateTable> }
create_table(A) ::= table_head(A).
create_table(A) ::= table_head(A) LIKE table_name(N). { A->like = take(N); }
create_table(A) ::= table_head(A) LIKE FILE format_name(F) String(P). { A->like_file = {take(F), string_of(P)}; }
create_table(A) ::= table_head(A) LeftParen table_elements(E) RightParen. {
  TableElements elements = take(E);
  A->columns = std::move(elements.columns);
  A->constraints = std::move(elements.constraints);
}
create_table(A) ::= create_table(A) COMMENT(T) String(S). { set_once(A->comment, T, string_of(S)); }
create_table(A) ::= create_table(A) PARTITIONED(T) BY LeftParen columns(L) RightParen. {
  set_partition_columns(*A, T, L);
}
create_table(A) ::= create_table(A) CLUSTERED(T) BY buckets(B). { set_once(A->buckets, T, take(B)); }
create_table(A) ::= create_table(A) SKEWED(T) BY skew(S). { set_once(A->skew, T, take(S)); }
create_table(A) ::= create_table(A) STORED(T) AS DIRECTORIES. { set_stored_as_directories(*A, T); }
create_table(A) ::= create_table(A) ROW(T) FORMAT row_format(R). { set_once(A->row_format, T, take(R)); }
create_table(A) ::= create_table(A) STORED(T) file_format(F). { set_once(A->file_format, T, take(F)); }
create_table(A) ::= create_table(A) LOCATION(T) String(S). { set_once(A->location, T, string_of(S)); }
create_table(A) ::= create_table(A) TBLPROPERTIES(T) property_list(P). {
  require_once(!A->properties.empty(), T);
  A->properties = take(P);
}

// Columns and constraints.

%type table_elements { HeldElements }
table_elements(A) ::= table_element(A).
table_elements(A) ::= table_elements(X) Comma table_element(Y). { A = merged(X, Y); }

%type table_element { HeldElements }
table_element(A) ::= column(A).
table_element(A) ::= table_constraint(A).

%type columns { HeldElements }
columns(A) ::= column(A).
columns(A) ::= columns(X) Comma column(Y). { A = merged(X, Y); }

%type plain_column { Held<ColumnDefinition> }
plain_column(A) ::= Identifier(N) type(T) comment_opt(S). {
  A = c.hold(ColumnDefinition{name_of(N), take(T), optional_string_of(S)});
}

%type column { HeldElements }
column(A) ::= Identifier(N) type(T). { A = c.hold(TableElements{{{name_of(N), take(T)}}}); }
column(A) ::= column(A) COMMENT(T) String(S). { set_once(A->columns.back().comment, T, string_of(S)); }
column(A) ::= column(X) column_rule(R). { A = with_constraint(c, X, {}, R); }
column(A) ::= column(X) CONSTRAINT Identifier(N) column_rule(R). { A = with_constraint(c, X, N, R); }
column(A) ::= column(A) constraint_option(O). { set_option(c, *A, O); }

%type column_rule { Held<Constraint> }
column_rule(A) ::= NOT(T) NULL. { A = constraint(c, T, Constraint::Kind::not_null); }
column_rule(A) ::= PRIMARY(T) KEY. { A = constraint(c, T, Constraint::Kind::primary_key); }
column_rule(A) ::= UNIQUE(T). { A = constraint(c, T, Constraint::Kind::unique); }
column_rule(A) ::= DEFAULT(T) operand(X). { A = constraint(c, T, Constraint::Kind::default_value, {}, X); }
column_rule(A) ::= CHECK(T) expr(X). { A = constraint(c, T, Constraint::Kind::check, {}, X); }
column_rule(A) ::= REFERENCES(T) table_name(N) name_list(L). { A = foreign_key(c, T, {}, N, L); }

%type table_constraint { HeldElements }
table_constraint(A) ::= table_rule(R). { A = with_constraint(c, {}, {}, R); }
table_constraint(A) ::= CONSTRAINT Identifier(N) table_rule(R). { A = with_constraint(c, {}, N, R); }
table_constraint(A) ::= table_constraint(A) constraint_option(O). { set_option(c, *A, O); }

%type table_rule { Held<Constraint> }
table_rule(A) ::= PRIMARY(T) KEY name_list(L). { A = constraint(c, T, Constraint::Kind::primary_key, L); }
table_rule(A) ::= UNIQUE(T) name_list(L). { A = constraint(c, T, Constraint::Kind::unique, L); }
table_rule(A) ::= CHECK(T) LeftParen expr(X) RightParen. { A = constraint(c, T, Constraint::Kind::check, {}, X); }
table_rule(A) ::= FOREIGN(T) KEY name_list(L) REFERENCES table_name(N) name_list(R). {
  A = foreign_key(c, T, L, N, R);
}

%type constraint_option { ConstraintOption }
constraint_option(A) ::= ENABLE|ENFORCED. { A = {&Constraint::enable, true}; }
constraint_option(A) ::= DISABLE. { A = {&Constraint::enable, false}; }
constraint_option(A) ::= NOT ENFORCED. { A = {&Constraint::enable, false}; }
constraint_option(A) ::= VALIDATE. { A = {&Constraint::validate, true}; }
constraint_option(A) ::= NOVALIDATE. { A = {&Constraint::validate, false}; }
constraint_option(A) ::= RELY. { A = {&Constraint::rely, true}; }
constraint_option(A) ::= NORELY. { A = {&Constraint::rely, false}; }

// Buckets and skew.

%type buckets { Held<Buckets> }
buckets(A) ::= name_list(L) sorted_by(S) INTO Number(N) BUCKETS. {
  A = c.hold(Buckets{take(L), take(S), integer_of(N)});
}

%type sorted_by { Held<std::vector<SortColumn>> }
sorted_by(A) ::= . { A = {}; }
sorted_by(A) ::= SORTED BY LeftParen sort_columns(L) RightParen. { A = L; }

%type sort_columns { Held<std::vector<SortColumn>> }
sort_columns(A) ::= Identifier(N) direction_opt(D). {
  A = c.append<std::vector<SortColumn>>({}, {name_of(N), D.descending, D.nulls_first});
}
sort_columns(A) ::= sort_columns(A) Comma Identifier(N) direction_opt(D). {
  A->push_back({name_of(N), D.descending, D.nulls_first});
}

%type skew { Held<Skew> }
skew(A) ::= name_list(L) ON expr_list(K). { A = skew(c, L, K); }

// Formats.

%type row_format_opt { Held<RowFormat> }
row_format_opt(A) ::= . { A = {}; }
row_format_opt(A) ::= ROW FORMAT row_format(R). { A = R; }

%type row_format { Held<RowFormat> }
row_format(A) ::= DELIMITED(T) delimiters(D). { A = c.hold(RowFormat{take(D), c.since(T.offset)}); }
row_format(A) ::= SERDE(T) String(S) serde_properties_opt(P). {
  A = c.hold(RowFormat{SerDeFormat{string_of(S), take(P)}, c.since(T.offset)});
}

%type delimiters { Held<DelimitedFormat> }
delimiters(A) ::= . { A = c.hold(DelimitedFormat{}); }
delimiters(A) ::= delimiters(A) FIELDS(T) TERMINATED BY String(S). { set_once(A->fields, T, string_of(S)); }
delimiters(A) ::= delimiters(A) ESCAPED(T) BY String(S). { set_once(A->escape, T, string_of(S)); }
delimiters(A) ::= delimiters(A) COLLECTION(T) ITEMS TERMINATED BY String(S). {
  set_once(A->collection_items, T, string_of(S));
}
delimiters(A) ::= delimiters(A) MapBeforeKeys(T) KEYS TERMINATED BY String(S). {
  set_once(A->map_keys, T, string_of(S));
}
delimiters(A) ::= delimiters(A) LINES(T) TERMINATED BY String(S). { set_once(A->lines, T, string_of(S)); }
delimiters(A) ::= delimiters(A) NULL(T) DEFINED AS String(S). { set_once(A->null_text, T, string_of(S)); }

%type serde_properties_opt { Held<Properties> }
serde_properties_opt(A) ::= . { A = {}; }
serde_properties_opt(A) ::= WITH SERDEPROPERTIES property_list(P). { A = P; }

%type file_format_opt { Held<FileFormat> }
file_format_opt(A) ::= . { A = {}; }
file_format_opt(A) ::= STORED file_format(F). { A = F; }

%type file_format { Held<FileFormat> }
file_format(A) ::= AS format_name(F). { A = F; }
file_format(A) ::= AS format_classes(F). { A = F; }
// Hive too reads these two names and does nothing with them.
file_format(A) ::= AS format_classes(F) INPUTDRIVER String OUTPUTDRIVER String. { A = F; }
file_format(A) ::= BY String(H) serde_properties_opt(P). {
  A = c.hold(FileFormat{.storage_handler = string_of(H), .handler_properties = take(P), .range = H.range()});
}

%type format_name { Held<FileFormat> }
format_name(A) ::= Identifier(N). { A = c.hold(FileFormat{.name = name_of(N).text, .range = N.range()}); }

%type format_classes { Held<FileFormat> }
format_classes(A) ::= INPUTFORMAT(T) String(I) OUTPUTFORMAT String(O). {
  A = c.hold(FileFormat{.input_format = string_of(I), .output_format = string_of(O), .range = c.since(T.offset)});
}
