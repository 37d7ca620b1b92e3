// ALTER.

%include {
using HeldAction = Held<AlterAction>;

template <class Action>
HeldAction action(Context* context, Action node) {
  const HeldAction result = c.hold(AlterAction{});
  result->emplace<Action>(std::move(node));
  return result;
}

static Held<Statement> altered(Context* context, TableKind kind, Held<TableName> name, Held<PartitionSpec> partition,
                               HeldAction what) {
  return statement(context, AlterTable{kind, take(name), take(partition), take(what)});
}
}

command(A) ::= ALTER database Identifier(N) SET DBPROPERTIES property_list(P). {
  A = statement(&c, AlterDatabase{name_of(N), alter::SetProperties{take(P)}});
}
command(A) ::= ALTER database Identifier(N) SET owner(O). { A = statement(&c, AlterDatabase{name_of(N), take(O)}); }
command(A) ::= ALTER database Identifier(N) SET LOCATION String(S). {
  A = statement(&c, AlterDatabase{name_of(N), alter::SetLocation{string_of(S)}});
}

%type owner { Held<alter::SetOwner> }
owner(A) ::= OWNER USER|ROLE|GROUP(K) Identifier(N). {
  A = c.hold(alter::SetOwner{name_of(K).text, written_name(N)});
}

command(A) ::= ALTER TABLE table_name(N) common_action(X). { A = altered(&c, TableKind::table, N, {}, X); }
command(A) ::= ALTER TABLE table_name(N) table_action(X). { A = altered(&c, TableKind::table, N, {}, X); }
command(A) ::= ALTER TABLE table_name(N) storage_action(X). { A = altered(&c, TableKind::table, N, {}, X); }
command(A) ::= ALTER TABLE table_name(N) partition(P) storage_action(X). {
  A = altered(&c, TableKind::table, N, P, X);
}
command(A) ::= ALTER TABLE table_name(N) partition(P) RENAME TO partition(Q). {
  A = altered(&c, TableKind::table, N, P, action(&c, alter::RenamePartition{take(Q)}));
}
command(A) ::= ALTER TABLE table_name(N) TOUCH partition_opt(P). {
  A = altered(&c, TableKind::table, N, P, action(&c, alter::Touch{}));
}
command(A) ::= ALTER TABLE table_name(N) ARCHIVE|UNARCHIVE(T) partition(P). {
  A = altered(&c, TableKind::table, N, P, action(&c, alter::Archive{T.is_word("unarchive")}));
}
command(A) ::= ALTER VIEW table_name(N) common_action(X). { A = altered(&c, TableKind::view, N, {}, X); }
command(A) ::= ALTER VIEW table_name(N) as_opt query(Q). {
  A = altered(&c, TableKind::view, N, {}, action(&c, alter::SetQuery{share(Q)}));
}
command(A) ::= ALTER MATERIALIZED VIEW table_name(N) rewrite(R). {
  A = altered(&c, TableKind::materialized_view, N, {}, action(&c, alter::SetRewrite{R}));
}
command(A) ::= ALTER MATERIALIZED VIEW table_name(N) REBUILD. {
  A = altered(&c, TableKind::materialized_view, N, {}, action(&c, alter::Rebuild{}));
}

as_opt ::= .
as_opt ::= AS.

// For tables and views.

%type common_action { HeldAction }
common_action(A) ::= RENAME TO table_name(N). { A = action(&c, alter::Rename{take(N)}); }
common_action(A) ::= SET TBLPROPERTIES property_list(P). { A = action(&c, alter::SetProperties{take(P)}); }
common_action(A) ::= UNSET TBLPROPERTIES if_exists(I) LeftParen property_keys(K) RightParen. {
  A = action(&c, alter::UnsetProperties{take(K), I});
}
common_action(A) ::= ADD if_not_exists(I) new_partitions(P). { A = action(&c, alter::AddPartitions{take(P), I}); }
common_action(A) ::= DROP if_exists(I) partition_filters(P) ignore_protection purge(G). {
  A = action(&c, alter::DropPartitions{take(P), I, G});
}

// Hive 2 took away the protection that this overrode.
ignore_protection ::= .
ignore_protection ::= IGNORE PROTECTION.

%type property_keys { Held<std::vector<std::string>> }
property_keys(A) ::= property_key(K). { A = c.append<std::vector<std::string>>({}, string_of(K)); }
property_keys(A) ::= property_keys(A) Comma property_key(K). { A->push_back(string_of(K)); }
property_key(A) ::= String(T). { A = T; }
property_key(A) ::= String(T) Equal String. { A = T; }

%type new_partitions { Held<std::vector<alter::NewPartition>> }
new_partitions(A) ::= partition(P) location_opt(L). {
  A = c.append<std::vector<alter::NewPartition>>({}, {take(P), optional_string_of(L)});
}
new_partitions(A) ::= new_partitions(A) partition(P) location_opt(L). {
  A->push_back({take(P), optional_string_of(L)});
}

%type partition_filters { Held<std::vector<PartitionSpec>> }
partition_filters(A) ::= partition_filter(P). { A = c.append<std::vector<PartitionSpec>>({}, take(P)); }
partition_filters(A) ::= partition_filters(A) Comma partition_filter(P). { A->push_back(take(P)); }

// For whole tables.

%type table_action { HeldAction }
table_action(A) ::= SET owner(O). { A = action(&c, take(O)); }
table_action(A) ::= PARTITION COLUMN LeftParen plain_column(X) RightParen. {
  A = action(&c, alter::ChangePartitionColumn{take(X)});
}
table_action(A) ::= EXCHANGE partition(P) WITH TABLE table_name(N). {
  A = action(&c, alter::ExchangePartition{take(P), take(N)});
}
table_action(A) ::= SKEWED BY skew(S). { A = action(&c, alter::SetSkew{take(S)}); }
table_action(A) ::= SKEWED BY skew(S) STORED AS DIRECTORIES. {
  S->stored_as_directories = true;
  A = action(&c, alter::SetSkew{take(S)});
}
table_action(A) ::= NOT SKEWED. { A = action(&c, alter::SetSkew{}); }
table_action(A) ::= NOT STORED AS DIRECTORIES. { A = action(&c, alter::NotStoredAsDirectories{}); }
table_action(A) ::= ADD table_constraint(X). { A = action(&c, alter::AddConstraint{take(X).constraints.front()}); }
table_action(A) ::= DROP CONSTRAINT Identifier(N). { A = action(&c, alter::DropConstraint{name_of(N)}); }

// For a table or one of its partitions.

%type storage_action { HeldAction }
storage_action(A) ::= SET LOCATION String(S). { A = action(&c, alter::SetLocation{string_of(S)}); }
storage_action(A) ::= SET SERDE String(S) serde_properties_opt(P). {
  A = action(&c, alter::SetSerDe{string_of(S), take(P)});
}
storage_action(A) ::= SET SERDEPROPERTIES property_list(P). { A = action(&c, alter::SetSerDe{{}, take(P)}); }
storage_action(A) ::= SET FILEFORMAT new_file_format(F). { A = action(&c, alter::SetFileFormat{take(F)}); }
storage_action(A) ::= SET SKEWED LOCATION LeftParen skewed_locations(L) RightParen. {
  A = action(&c, alter::SetSkewedLocations{take(L)});
}
storage_action(A) ::= ADD COLUMNS LeftParen columns(L) RightParen cascade(X). {
  A = action(&c, add_columns(L, false, X));
}
storage_action(A) ::= REPLACE COLUMNS LeftParen columns(L) RightParen cascade(X). {
  A = action(&c, add_columns(L, true, X));
}
storage_action(A) ::= CHANGE column_opt Identifier(N) column(D) cascade(X). {
  A = action(&c, change_column(N, D, false, {}, X));
}
storage_action(A) ::= CHANGE column_opt Identifier(N) column(D) FIRST cascade(X). {
  A = action(&c, change_column(N, D, true, {}, X));
}
storage_action(A) ::= CHANGE column_opt Identifier(N) column(D) AFTER Identifier(P) cascade(X). {
  A = action(&c, change_column(N, D, false, P, X));
}
storage_action(A) ::= UPDATE COLUMNS cascade(X). { A = action(&c, alter::UpdateColumns{X}); }
storage_action(A) ::= UPDATE STATISTICS SET property_list(P). {
  A = action(&c, alter::UpdateStatistics{{}, take(P)});
}
storage_action(A) ::= UPDATE STATISTICS FOR column_opt Identifier(N) SET property_list(P). {
  A = action(&c, alter::UpdateStatistics{name_of(N), take(P)});
}
storage_action(A) ::= CLUSTERED BY buckets(B). { A = action(&c, alter::SetBuckets{take(B)}); }
storage_action(A) ::= NOT CLUSTERED. { A = action(&c, alter::SetBuckets{}); }
storage_action(A) ::= NOT SORTED. { A = action(&c, alter::NotSorted{}); }
storage_action(A) ::= INTO Number(N) BUCKETS. { A = action(&c, alter::SetBucketCount{integer_of(N)}); }
storage_action(A) ::= CONCATENATE. { A = action(&c, alter::Concatenate{}); }
storage_action(A) ::= COMPACT String(K) and_wait(W) compaction_properties(P). {
  A = action(&c, alter::Compact{string_of(K), W, take(P)});
}

column_opt ::= .
column_opt ::= COLUMN.

%type new_file_format { Held<FileFormat> }
new_file_format(A) ::= format_name(A).
new_file_format(A) ::= format_classes(A).
new_file_format(A) ::= format_classes(A) SERDE String(S). { A->serde = string_of(S); }

%type skewed_locations { Held<std::vector<alter::SkewedLocation>> }
skewed_locations(A) ::= operand(K) Equal String(S). {
  A = c.append<std::vector<alter::SkewedLocation>>({}, {skewed_key(c, share(K)), string_of(S)});
}
skewed_locations(A) ::= skewed_locations(A) Comma operand(K) Equal String(S). {
  A->push_back({skewed_key(c, share(K)), string_of(S)});
}

%type and_wait { bool }
and_wait(A) ::= . { A = false; }
and_wait(A) ::= AND WAIT. { A = true; }

%type compaction_properties { Held<Properties> }
compaction_properties(A) ::= . { A = {}; }
compaction_properties(A) ::= WITH OVERWRITE TBLPROPERTIES property_list(P). { A = P; }
