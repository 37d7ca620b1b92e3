// Sort keys and windows.

%type sort_keys { Held<SortKeys> }
sort_keys(A) ::= plain_sort_keys(K). { A = c.hold(sort_key_list(c, K)); }
sort_keys(A) ::= LeftParen directed_keys(K) RightParen. { A = K; }

%type plain_sort_keys { Held<SortKeys> }
plain_sort_keys(A) ::= expr(X) direction_opt(D). { A = c.append<SortKeys>({}, sort_key(share(X), D)); }
plain_sort_keys(A) ::= plain_sort_keys(A) Comma expr(X) direction_opt(D). { A->push_back(sort_key(share(X), D)); }

// Keys in parentheses read as a tuple until one of them has a direction.
%type directed_keys { Held<SortKeys> }
directed_keys(A) ::= expr(X) direction(D). { A = c.append<SortKeys>({}, sort_key(share(X), D)); }
directed_keys(A) ::= exprs(L) Comma expr(X) direction(D). {
  A = c.append(c.hold(ascending_keys(take(L))), sort_key(share(X), D));
}
directed_keys(A) ::= directed_keys(A) Comma expr(X) direction_opt(D). { A->push_back(sort_key(share(X), D)); }

%type direction_opt { Direction }
direction_opt(A) ::= . { A = ascending; }
direction_opt(A) ::= direction(A).

%type direction { Direction }
direction(A) ::= descending(D). { A = {D, !D}; }
direction(A) ::= nulls_first(N). { A = {false, N}; }
direction(A) ::= descending(D) nulls_first(N). { A = {D, N}; }

%type descending { bool }
descending(A) ::= ASC. { A = false; }
descending(A) ::= DESC. { A = true; }

%type nulls_first { bool }
nulls_first(A) ::= NULLS FIRST. { A = true; }
nulls_first(A) ::= NULLS LAST. { A = false; }

%type window { Held<Window> }
window(A) ::= Identifier(N). { A = c.hold(Window{.base = name_of(N), .range = N.range()}); }
window(A) ::= LeftParen(T) base_window(N) window_keys(W) frame_opt(F) RightParen. {
  W->base = name_of(N);
  W->frame = take_optional(F);
  W->range = c.since(T.offset);
  A = W;
}

base_window(A) ::= . { A = {}; }
base_window(A) ::= Identifier(T). { A = T; }

%type window_keys { Held<Window> }
window_keys(A) ::= window_partition(P) window_order(O). {
  A = c.hold(Window{.partition_by = key_list(c, P), .order_by = take(O)});
}
window_keys(A) ::= CLUSTER BY exprs(L). {
  const Expressions keys = key_list(c, L);
  A = c.hold(Window{.partition_by = keys, .order_by = ascending_keys(keys)});
}

%type window_partition { HeldExpressions }
window_partition(A) ::= . { A = {}; }
window_partition(A) ::= PARTITION|DISTRIBUTE BY exprs(L). { A = L; }

%type window_order { Held<SortKeys> }
window_order(A) ::= . { A = {}; }
window_order(A) ::= ORDER|SORT BY sort_keys(K). { A = K; }

%type frame_opt { Held<WindowFrame> }
frame_opt(A) ::= . { A = {}; }
frame_opt(A) ::= frame_unit(U) frame_bound(S). { A = c.hold(WindowFrame{U, take(S)}); }
frame_opt(A) ::= frame_unit(U) BETWEEN frame_bound(S) AND frame_bound(E). {
  A = c.hold(WindowFrame{U, take(S), take(E)});
}

%type frame_unit { WindowFrame::Unit }
frame_unit(A) ::= ROWS. { A = WindowFrame::Unit::rows; }
frame_unit(A) ::= RANGE. { A = WindowFrame::Unit::range; }

%type frame_bound { Held<FrameBound> }
frame_bound(A) ::= UNBOUNDED PRECEDING. { A = c.hold(FrameBound{FrameBound::Kind::unbounded_preceding}); }
frame_bound(A) ::= Number(N) PRECEDING. { A = c.hold(FrameBound{FrameBound::Kind::preceding, integer_of(N)}); }
frame_bound(A) ::= CURRENT ROW. { A = c.hold(FrameBound{FrameBound::Kind::current_row}); }
frame_bound(A) ::= Number(N) FOLLOWING. { A = c.hold(FrameBound{FrameBound::Kind::following, integer_of(N)}); }
frame_bound(A) ::= UNBOUNDED FOLLOWING. { A = c.hold(FrameBound{FrameBound::Kind::unbounded_following}); }

%type named_windows_opt { Held<std::vector<NamedWindow>> }
%type named_windows { Held<std::vector<NamedWindow>> }
named_windows_opt(A) ::= . { A = {}; }
named_windows_opt(A) ::= WINDOW named_windows(W). { A = W; }
named_windows(A) ::= Identifier(N) AS window(W). {
  A = c.append<std::vector<NamedWindow>>({}, {name_of(N), take(W)});
}
named_windows(A) ::= named_windows(A) Comma Identifier(N) AS window(W). { A->push_back({name_of(N), take(W)}); }
