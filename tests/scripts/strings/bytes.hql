select md5('hq'), sha1('hq'), crc32('hq'), md5(binary('hq')) = md5('hq'), md5(null);
select sha2('hq', 224), sha2('hq', 256), sha2('hq', 100);
select sha2('hq', 384), sha2('hq', 512);
select base64(binary('hq!?')), string(unbase64('aHEhPw==')), string(unbase64('aHEh Pw')), base64(binary(''));
select base64(aes_encrypt('a secret of more than one block', '0123456789abcdef')), aes_encrypt('a', 'short key'),
  aes_decrypt(binary('not a whole block'), '0123456789abcdef'),
  string(aes_decrypt(aes_encrypt('round trip', '0123456789abcdef01234567'), '0123456789abcdef01234567'));
select hex(encode('é', 'UTF-8')), hex(encode('é', 'ISO-8859-1')), hex(encode('é', 'UTF-16')), hex(encode('é', 'UTF-16LE'));
select decode(unhex('E9'), 'ISO-8859-1'), decode(unhex('FFFEE900'), 'UTF-16'), decode(unhex('00E9'), 'utf-16');

select hash(1), hash(-1L), hash('hq'), hash('é'), hash(1.5D), hash(cast(1.5 as float)), hash(true), hash(null), hash(1, 'a');
select hash(1.50BD), hash(date '2020-02-29'), hash(cast('hq' as varchar(5))), hash(array(1, 2)), hash(map('a', 1)),
  hash(named_struct('a', 1, 'b', 'x'));
select murmur_hash(1), murmur_hash('hq'), murmur_hash(null), murmur_hash(1, 'hq');

select encode('é', 'US-ASCII');
select decode(unhex('FF'), 'UTF-8');
select encode('a', 'no such set');
