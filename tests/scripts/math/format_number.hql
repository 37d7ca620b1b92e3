select format_number(1234567.891, 2), format_number(-1234, 0), format_number(0.125, 2), format_number(0.15e0, 1),
       format_number(999.999, 2);
select format_number(1, -1);
select pattern, format_number(1234.5e0, pattern), format_number(-0.256, pattern)
from (values ('#,##0.00'), ('#.#'), ('#.00'), ('000000'), ('0.0%'), ('$#,###;($#)'), ('0.00E0'), ("'#'0")) p (pattern);

select format_number(1, '0#');
select format_number('1', 2);
