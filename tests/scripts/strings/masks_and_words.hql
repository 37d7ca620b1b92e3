select mask('Ab-12 é'), mask('Ab-12', 'U', 'l', '#', '*'), mask('Ab-12', -1, '_'), mask(null);
select mask_first_n('Card-1234'), mask_last_n('Card-1234', 2), mask_show_first_n('Card-1234', 1),
  mask_show_last_n('Card-1234'), mask_first_n('Ab', 9), mask_last_n('Ab', -1);
select mask(-2048), mask(0), mask_show_last_n(987654321L, 3, -1, -1, -1, -1, 0), mask_first_n(98765, 2), mask(1.5D);
select mask(date '2020-02-29'), mask(date '2020-02-29', -1, -1, -1, -1, -1, 15, 5, -1);
select mask_hash('hq') = sha2('hq', 256), mask_hash(1);

select levenshtein('flaw', 'lawn'), levenshtein('', 'abc'), levenshtein('é', 'e'), levenshtein(null, 'a');
select soundex('Robert'), soundex('Ashcraft'), soundex('Tymczak'), soundex('Pfister'), soundex('O''Hara'), soundex('Élan');
select sentences('It costs 3.50, not $4. Isn\'t that well-priced? Yes! see e.g. this.');
select sentences(''), sentences(null), sentences('Bonjour à tous', 'fr', 'FR');

select in_file('pear', '${data}/fruit.txt'), in_file('pea', '${data}/fruit.txt'), in_file(null, '${data}/fruit.txt');
add file ${data}/fruit.txt;
select in_file('apple', 'fruit.txt');
