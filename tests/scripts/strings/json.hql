create table events (id int, body string);
insert into events values
  (1, '{"user": {"name": "Zoë", "tags": ["a", "b"]}, "n": 12, "price": 1.50, "ok": true, "none": null}'),
  (2, '{"items": [{"sku": "x", "sizes": [1, 2]}, {"sku": "y", "sizes": [3]}], "n": "a\\/b \\u00e9"}'),
  (3, '[{"n": 1}, {"n": 2}]'),
  (4, '{"n": 1'),
  (5, null),
  (6, '');
select id, get_json_object(body, '$.n'), get_json_object(body, '$.user.name'), get_json_object(body, '$.user.tags[1]'),
  get_json_object(body, '$.user'), get_json_object(body, '$.price'), get_json_object(body, '$.ok'),
  get_json_object(body, '$.none') from events order by id;
select get_json_object(body, '$.items[*].sku'), get_json_object(body, '$.items.sku'),
  get_json_object(body, '$.items[1].sizes'), get_json_object(body, '$.items[*].sizes'),
  get_json_object(body, '$.items[2]'), get_json_object(body, '$.items[0].sizes[1]') from events where id = 2;
select get_json_object(body, '$'), get_json_object(body, '$[1].n'), get_json_object(body, '$[*].n') from events where id = 3;
select get_json_object('{"a": 1}', 'a');
select id, t.* from events lateral view json_tuple(body, 'n', 'user', 'none') t as n, who, nothing order by id;
select json_tuple('{"a.b": 1}', 'a.b', 'c');
select json_tuple('{}', 1);
