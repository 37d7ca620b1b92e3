create table points (part string, x int, y double);
insert into points values ('line', 1, 3), ('line', 2, 5), ('line', 3, 7), ('line', 6, 13), ('line', null, 1),
  ('one', 4, 4), ('flat', 1, 2), ('flat', 3, 2), ('none', null, null);
select part, round(var_pop(x), 6), round(var_samp(x), 6), round(stddev(x), 6), round(stddev_samp(x), 6)
from points group by part order by part;
select part, round(covar_pop(y, x), 6), round(covar_samp(y, x), 6), round(corr(y, x), 6) from points group by part order by part;
select part, regr_count(y, x), round(regr_slope(y, x), 6), round(regr_intercept(y, x), 6), round(regr_r2(y, x), 6),
  regr_avgx(y, x), regr_avgy(y, x), round(regr_sxx(y, x), 6), round(regr_syy(y, x), 6), round(regr_sxy(y, x), 6)
from points group by part order by part;

-- Values far from zero keep their spread.
select round(variance(x + 1e9), 4) from points where part = 'line';

select part, percentile(x, 0.5), percentile(x, array(0, 0.25, 1)), percentile_approx(y, 0.5), percentile_approx(y, array(0.75))
from points group by part order by part;
select histogram_numeric(x, 2) from points where part = 'line';

create table lines (line string);
insert into lines values ('the cat sat. The cat ran.'), ('the dog sat'), ('the cat slept');
select ngrams(sentences(lower(line)), 2, 1), context_ngrams(sentences(lower(line)), array('the', null), 2) from lines;

select percentile(y, 0.5) from points;
select percentile(x, 50) from points;
select percentile_approx(y, x) from points;
select histogram_numeric(x, 1) from points;
