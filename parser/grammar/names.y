// Names, types, properties and partitions.

%type table_name { Held<TableName> }
table_name(A) ::= Identifier(N). { A = table_name(c, {}, N); }
table_name(A) ::= Identifier(D) Dot Identifier(N). { A = table_name(c, D, N); }

%type names { Held<Names> }
names(A) ::= Identifier(N). { A = c.append<Names>({}, name_of(N)); }
names(A) ::= names(A) Comma Identifier(N). { A->push_back(name_of(N)); }

%type name_list { Held<Names> }
%type name_list_opt { Held<Names> }
name_list(A) ::= LeftParen names(N) RightParen. { A = N; }
name_list_opt(A) ::= . { A = {}; }
name_list_opt(A) ::= name_list(A).

alias(A) ::= Identifier(T). { A = T; }
alias(A) ::= AS Identifier(N). { A = N; }
alias_opt(A) ::= . { A = {}; }
alias_opt(A) ::= alias(A).

comment_opt(A) ::= . { A = {}; }
comment_opt(A) ::= COMMENT String(S). { A = S; }
location_opt(A) ::= . { A = {}; }
location_opt(A) ::= LOCATION String(S). { A = S; }

%type if_exists { bool }
if_exists(A) ::= . { A = false; }
if_exists(A) ::= IF EXISTS. { A = true; }

%type if_not_exists { bool }
if_not_exists(A) ::= . { A = false; }
if_not_exists(A) ::= IF NOT EXISTS. { A = true; }

table_opt ::= .
table_opt ::= TABLE.

%token_class database DATABASE|SCHEMA.

%type type { Held<Type> }
type(A) ::= Identifier(N). { A = c.hold(primitive_type(N, {}, {})); }
type(A) ::= Identifier(N) LeftParen Number(P) RightParen. { A = c.hold(primitive_type(N, P, {})); }
type(A) ::= Identifier(N) LeftParen Number(P) Comma Number(S) RightParen. {
  A = c.hold(primitive_type(N, P, S));
}
type(A) ::= Identifier(N) PRECISION. { A = c.hold(two_word_type(N)); }
type(A) ::= Identifier(N) WITH LOCAL TIME ZONE. { A = c.hold(local_time_zone_type(N)); }
type(A) ::= Identifier(N) Less types(T) Greater. { A = c.hold(container_type(N, take(T))); }
type(A) ::= Identifier(N) Less fields(F) Greater. { A = c.hold(struct_type(N, take(F))); }

%type types { Held<std::vector<Type>> }
types(A) ::= type(T). { A = c.append<std::vector<Type>>({}, take(T)); }
types(A) ::= types(A) Comma type(T). { A->push_back(take(T)); }

// Hive too keeps no comment on a field.
%type fields { Held<std::vector<Field>> }
fields(A) ::= Identifier(N) Colon type(T) comment_opt. {
  A = c.append<std::vector<Field>>({}, {written_name(N), take(T)});
}
fields(A) ::= fields(A) Comma Identifier(N) Colon type(T) comment_opt. {
  A->push_back({written_name(N), take(T)});
}

%type property_list { Held<Properties> }
%type properties { Held<Properties> }
property_list(A) ::= LeftParen properties(P) RightParen. { A = P; }
properties(A) ::= String(K) Equal String(V). { A = c.append<Properties>({}, {string_of(K), string_of(V)}); }
properties(A) ::= properties(A) Comma String(K) Equal String(V). { A->push_back({string_of(K), string_of(V)}); }

%type table_properties_opt { Held<Properties> }
table_properties_opt(A) ::= . { A = {}; }
table_properties_opt(A) ::= TBLPROPERTIES property_list(P). { A = P; }

%type partition { Held<PartitionSpec> }
%type partition_opt { Held<PartitionSpec> }
%type partition_filter { Held<PartitionSpec> }
partition_opt(A) ::= . { A = {}; }
partition_opt(A) ::= partition(A).
partition(A) ::= partition_filter(P). { A = exact_partition(P); }
partition_filter(A) ::= PARTITION LeftParen partition_values(V) RightParen. { A = V; }

%type partition_values { Held<PartitionSpec> }
partition_values(A) ::= partition_value(V). { A = c.append<PartitionSpec>({}, take(V)); }
partition_values(A) ::= partition_values(A) Comma partition_value(V). { A->push_back(take(V)); }

%type partition_value { Held<PartitionValue> }
partition_value(A) ::= Identifier(N). { A = c.hold(PartitionValue{name_of(N)}); }
partition_value(A) ::= Identifier(N) partition_comparison(O) operand(V). {
  A = c.hold(PartitionValue{name_of(N), constant(share(V)), O});
}

%type partition_comparison { const char* }
partition_comparison(A) ::= Equal. { A = "="; }
partition_comparison(A) ::= NotEqual. { A = "<>"; }
partition_comparison(A) ::= Less. { A = "<"; }
partition_comparison(A) ::= LessEqual. { A = "<="; }
partition_comparison(A) ::= Greater. { A = ">"; }
partition_comparison(A) ::= GreaterEqual. { A = ">="; }
