select 'hello ${name}';
set hivevar:greeted=yes;
