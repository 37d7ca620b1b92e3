set hivevar:url='https://ann@example.com:8080/a/b.html?x=1&yx=2&y=3#top';
select parse_url(${url}, 'HOST'), parse_url(${url}, 'PATH'), parse_url(${url}, 'QUERY'), parse_url(${url}, 'REF'),
  parse_url(${url}, 'PROTOCOL'), parse_url(${url}, 'FILE'), parse_url(${url}, 'AUTHORITY'), parse_url(${url}, 'USERINFO');
select parse_url(${url}, 'QUERY', 'y'), parse_url(${url}, 'QUERY', 'z'), parse_url(${url}, 'host'),
  parse_url('example.com/a', 'HOST'), parse_url('http://example.com', 'PATH'), parse_url('http://example.com', 'QUERY');
select parse_url_tuple(${url}, 'HOST', 'QUERY:x', 'QUERY:z');

set hivevar:xml='<shop><item id="1">pen</item><item id="2">ink &amp; nib</item><price>2.5</price><price>4</price></shop>';
select xpath(${xml}, 'shop/item/text()'), xpath(${xml}, '//@id'), xpath(${xml}, 'shop/item'), xpath(${xml}, 'none/text()');
select xpath_string(${xml}, 'shop/item[@id=2]'), xpath_string(${xml}, 'none'), xpath_boolean(${xml}, 'count(//item) = 2'),
  xpath_double(${xml}, 'sum(//price)'), xpath_int(${xml}, 'sum(//price)'), xpath_float(${xml}, '//item'),
  xpath_long(${xml}, '//item'), xpath_string(null, 'a');
select xpath_string('<a>', 'a');
select xpath_string('<a/>', 'a[');
