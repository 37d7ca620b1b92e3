select substr('warehouse', 5), substr('warehouse', 1, 4), substr('warehouse', 0, 4), substr('warehouse', -5, 2);
select substr('abc', 4), substr('abc', -4), substr('abc', 2, 0), substr('abc', 2, -1), substr('abc', 2, 2147483647);
select substr(null, 1), substr('abc', null), substr('abc', 1, null), substr(12345, 2, 3);
select substr('größer als ein Wort', 3, 4), substr('größer', -3), hex(substr(binary('größer'), 3, 2));
select substring_index('a.b.c', '.', 2), substring_index('a.b.c', '.', -2), substring_index('a.b.c', '.', 9),
  substring_index('a.b.c', '.', 0), substring_index('a.b.c', '', 1), substring_index('a--b--c', '--', -1);
select concat('[', trim('  a b  '), ']'), concat('[', ltrim('  a '), ']'), concat('[', rtrim('  a '), ']'),
  length(trim('\ta\t')), concat('[', trim('   '), ']');
select lpad('7', 3, '0'), rpad('7', 6, 'xy'), lpad('hello', 2, '-'), lpad('é', 4, 'äö'), rpad('a', 3, null);
select repeat('ab', 3), repeat('ab', -1), concat('[', space(2), ']'), reverse('añb'), reverse('');
select length('añb'), octet_length('añb'), length(binary('añb')), char_length(binary('añb')), length(1.50), length(null);
select upper('straße é'), lower('ÀÉÎ'), initcap('the QUICK brown-fox'), ascii('A'), ascii(''), chr(65), chr(321), chr(-1);
select translate('hello', 'el', 'ip'), translate('hello', 'lo', 'L'), translate('añb', 'ñaa', 'n12');
select instr('banana', 'an'), instr('banana', 'x'), instr('ñandú', 'd'), locate('an', 'banana', 3),
  locate('an', 'banana', 0), locate('an', 'banana', null), locate(null, 'banana');
select find_in_set('b', 'a,b,c'), find_in_set('', 'a,,c'), find_in_set('a,b', 'a,b'), find_in_set('d', 'a,b');
select replace('a.b.c', '.', '::'), replace('aaa', 'aa', 'b'), replace('abc', 'x', null);
select elt(2, 'a', 'b'), elt(3, 'a', 'b'), elt('1', 1.5, 2), field('b', 'a', 'b'), field(3, 1, 2), field(null, 1);
select concat('a', 1, 2.5, true, date '2020-02-29'), concat('a', null), hex(concat(binary('a'), binary('b')));
select concat_ws('-', 'a', null, 'b'), concat_ws('-', array('a', 'b'), 'c'), concat_ws(null, 'a'), concat_ws('', 'a', 'b');

-- Columns, with values on both sides of the length that is held inline.
create table words (id int, word string, code char(6));
insert into words values (1, 'short', 'ab'), (2, 'exactly12byt', 'abcdef'), (3, 'a much longer piece of text', null),
  (4, null, 'x'), (5, '', '');
select id, substr(word, 3), substr(word, -4, 2), concat(word, '|', id), concat_ws('/', word, code), upper(word),
  length(code) from words order by id;

select substr('abc');
select instr(array(1), 'a');
select concat_ws('-', array(1, 2));
select elt(1);
select repeat('abc', 1000000000);
