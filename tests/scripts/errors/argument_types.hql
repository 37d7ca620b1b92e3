-- These functions convert no argument.
select initcap(1);
select soundex(1);
select levenshtein('a', 2);
select translate('a', 'b', 3);
select encode(1, 'UTF-8');
select decode('a', 'UTF-8');
select sha1(1);
select sha2(1, 256);
select aes_encrypt('a', 2);
select aes_decrypt('a', '1234567890123456');
select nullif(1, 'a');
select sort_array(array(create_union(0, 'a')));
select initcap(cast('ab' as varchar(2))), soundex(null), nullif(1, 1.0), nullif('a', null);

create table notes (n int, text string, tags map<string,string>, raw binary);
select corr(n, text) from notes;
select covar_pop(text, n) from notes;
select percentile_approx(text, 0.5) from notes;
select histogram_numeric(text, 2) from notes;
select collect_set(create_union(0, n)) from notes;

select sum(n) over (partition by tags) from notes;
select sum(n) over (order by array(tags)) from notes;
select sum(n) over (order by raw range 1 preceding) from notes;
