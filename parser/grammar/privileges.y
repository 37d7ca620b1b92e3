// Roles and privileges.

%include {
// ADMIN is no keyword, since it also names a role.
static void require_admin_word(const Token& word) {
  if (!word.is_word("admin")) {
    throw parse_error("Expected ADMIN OPTION", word.range());
  }
}
}

command(A) ::= CREATE ROLE Identifier(N). { A = statement(&c, CreateRole{name_of(N)}); }
command(A) ::= DROP ROLE Identifier(N). { A = statement(&c, DropRole{name_of(N)}); }
command(A) ::= SET ROLE Identifier|ALL(N). { A = statement(&c, SetRole{name_of(N)}); }

command(A) ::= GRANT privileges(P) ON secured(O) TO principals(W) grant_option(G). {
  A = statement(&c, Grant{false, take(P), take(O), take(W), G});
}
command(A) ::= REVOKE privileges(P) ON secured(O) FROM principals(W). {
  A = statement(&c, Grant{true, take(P), take(O), take(W), false});
}
command(A) ::= REVOKE GRANT OPTION FOR privileges(P) ON secured(O) FROM principals(W). {
  A = statement(&c, Grant{true, take(P), take(O), take(W), true});
}

command(A) ::= GRANT roles(R) TO principals(W) admin_option(G). {
  A = statement(&c, GrantRoles{false, take(R), take(W), G});
}
command(A) ::= REVOKE roles(R) FROM principals(W). { A = statement(&c, GrantRoles{true, take(R), take(W), false}); }
command(A) ::= REVOKE Identifier(K) OPTION FOR roles(R) FROM principals(W). {
  require_admin_word(K);
  A = statement(&c, GrantRoles{true, take(R), take(W), true});
}

command(A) ::= SHOW ROLES. { A = statement(&c, ShowPrivileges{ShowPrivileges::Kind::roles}); }
command(A) ::= SHOW CURRENT ROLES. { A = statement(&c, ShowPrivileges{ShowPrivileges::Kind::current_roles}); }
command(A) ::= SHOW ROLE GRANT principal(W). {
  A = statement(&c, ShowPrivileges{ShowPrivileges::Kind::role_grant, take(W)});
}
command(A) ::= SHOW PRINCIPALS Identifier(N). {
  A = statement(&c, ShowPrivileges{ShowPrivileges::Kind::principals, Principal{true, name_of(N)}});
}
command(A) ::= SHOW GRANT principal_opt(W) secured_opt(O). {
  A = statement(&c, ShowPrivileges{ShowPrivileges::Kind::grant, take_optional(W), take_optional(O)});
}

%type grant_option { bool }
grant_option(A) ::= . { A = false; }
grant_option(A) ::= WITH GRANT OPTION. { A = true; }

%type admin_option { bool }
admin_option(A) ::= . { A = false; }
admin_option(A) ::= WITH Identifier(K) OPTION. { require_admin_word(K); A = true; }

%type roles { Held<Names> }
roles(A) ::= names(A).
roles(A) ::= ROLE names(N). { A = N; }

%type privileges { Held<Names> }
privileges(A) ::= privilege(P). { A = c.append<Names>({}, name_of(P)); }
privileges(A) ::= privileges(A) Comma privilege(P). { A->push_back(name_of(P)); }

%token_class privilege_word SELECT|INSERT|UPDATE|DELETE|ALL.
privilege(A) ::= privilege_word(P). { A = P; }
privilege(A) ::= privilege_word(P) PRIVILEGES(W). {
  if (!P.is_word("all")) {
    throw parse_error("PRIVILEGES can only follow ALL", W.range());
  }
  A = P;
}
privilege(A) ::= privilege_word(P) name_list. { A = P; throw unsupported("Granting on columns", P.range()); }
privilege(A) ::= ALTER|CREATE|DROP(P). {
  A = P;
  throw unsupported("Any privilege other than SELECT, INSERT, UPDATE and DELETE", P.range());
}

%type secured { Held<TableName> }
%type secured_opt { Held<TableName> }
secured(A) ::= table_opt table_name(N). { A = N; }
secured(A) ::= table_opt table_name(N) partition. { A = N; throw unsupported("Granting on a partition"); }
secured(A) ::= database Identifier(N). { A = c.hold(TableName{name_of(N).text, "", N.range()}); }
secured_opt(A) ::= . { A = {}; }
secured_opt(A) ::= ON ALL. { A = {}; }
secured_opt(A) ::= ON secured(O). { A = O; }

%type principal { Held<Principal> }
%type principal_opt { Held<Principal> }
principal(A) ::= USER Identifier(N). { A = c.hold(Principal{false, {written_name(N), N.range()}}); }
principal(A) ::= ROLE Identifier(N). { A = c.hold(Principal{true, name_of(N)}); }
principal(A) ::= GROUP(G) Identifier. { A = {}; throw unsupported("Granting to a group", G.range()); }
principal_opt(A) ::= . { A = {}; }
principal_opt(A) ::= principal(A).

%type principals { Held<Principals> }
principals(A) ::= principal(P). { A = c.append<Principals>({}, take(P)); }
principals(A) ::= principals(A) Comma principal(P). { A->push_back(take(P)); }
