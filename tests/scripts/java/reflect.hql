select reflect('java.net.URLDecoder', 'decode', url, 'UTF-8')
from (values ('a+b%26c'), ('caf%C3%A9'), ('100%'), (null)) u (url);
select reflect('java.net.URLDecoder', 'decode', '%D6%D0', 'GBK'), java_method('java.net.URLEncoder', 'encode', 'é &*', 'UTF-8');
select reflect('java.lang.Math', 'max', 2, 3), reflect('java.lang.Math', 'round', -2.5D),
       reflect('java.lang.Math', 'floor', 1.9D), reflect('java.lang.Integer', 'parseInt', 'ff', 16),
       reflect('java.lang.Integer', 'toHexString', -1), reflect('java.lang.Long', 'valueOf', 'x'),
       reflect('java.lang.String', 'valueOf', true);
select uuid() rlike '^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$',
       reflect('java.util.UUID', 'randomUUID') = reflect('java.util.UUID', 'randomUUID');

select reflect2('héllo', 'substring', 1, 3), reflect2('héllo', 'lastIndexOf', 'l'), reflect2('ab', 'hashCode'),
       reflect2('ab', 'toUpperCase'), reflect2(300, 'byteValue'), reflect2(timestamp '2024-03-09 10:00:00', 'getMonth');

select reflect2('ab', 'substring', 5);
select reflect('java.io.File', 'listRoots');
select reflect('java.net.URLDecoder', 'decode', 1);
