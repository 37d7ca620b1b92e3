-- variants: default
set hivevar:name=world;
source ${data}/greeting.sql;
select '${greeted}';
source missing.sql;
source itself.sql;

!echo ${name} | is not a pipe;
!sh -c "echo one two | tr ' ' -";
!false;
!no-such-program;
