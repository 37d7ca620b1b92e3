"""Random tables, and random queries on them. Most mean the same in HiveQL and in SQLite."""

import random
from dataclasses import dataclass

NUMBER, TEXT = "number", "text"
WORDS = ["a", "ab", "b", "ba", "c"]
# The last column of a table is its partition key, if it has one.
COLUMNS = [("a", "int"), ("b", "bigint"), ("s", "string"), ("p", "int")]
TABLE_SIZES = {"t0": 0, "t1": 1, "t2": 6, "t3": 9, "t4": 12, "parts": 12}
# Bounds the rows of a FROM clause, so that a query takes milliseconds however it is planned.
MAX_ROWS = 6000


@dataclass(frozen=True)
class Column:
    sql: str
    kind: str


@dataclass(frozen=True)
class Relation:
    sql: str
    columns: list[Column]
    max_rows: int


def make_tables(chance):
    def value(type_name):
        if chance.random() < 0.15:
            return None
        return chance.choice(WORDS) if type_name == "string" else chance.randint(0, 4)

    return {
        name: [[value(type_name) for _, type_name in COLUMNS] for _ in range(size)]
        for name, size in TABLE_SIZES.items()
    }


class QueryGenerator:
    """Every relation has a column of each kind, so any expression can be made anywhere."""

    def __init__(self, chance: random.Random):
        self.chance = chance
        self.aliases = 0
        self.sources = []
        # Whether the latest query may use what SQLite lacks.
        self.hive_only = False

    def query(self):
        columns = [Column(name, TEXT if type_name == "string" else NUMBER) for name, type_name in COLUMNS]
        self.aliases = 0
        self.hive_only = self.sometimes(0.25)
        self.sources = [Relation(name, columns, max(size, 1)) for name, size in TABLE_SIZES.items()]
        self.sources += self.sources[2:] * 3
        if not self.sometimes(0.2):
            return self.select(self.kinds(), 2, MAX_ROWS).sql
        shared = self.select(self.kinds(), 1, 100)
        if self.sometimes(0.3):
            self.sources += [Relation(f"({shared.sql})", shared.columns, shared.max_rows)] * len(self.sources)
            return self.select(self.kinds(), 2, MAX_ROWS).sql
        self.sources += [Relation("shared", shared.columns, shared.max_rows)] * len(self.sources)
        return f"with shared as ({shared.sql}) {self.select(self.kinds(), 2, MAX_ROWS).sql}"

    def sometimes(self, share):
        return self.chance.random() < share

    def one_of(self, *makers):
        return self.chance.choice(makers)()

    def kinds(self):
        return [NUMBER, TEXT, *[NUMBER] * self.chance.randint(0, 2)]

    def column(self, scope, kind):
        return self.chance.choice([column.sql for column in scope if column.kind == kind])

    def constant(self, kind):
        if self.sometimes(0.04):
            return f"cast(null as {'int' if kind == NUMBER else 'string'})"
        return str(self.chance.randint(0, 4)) if kind == NUMBER else f"'{self.chance.choice(WORDS)}'"

    def value(self, scope, kind):
        if self.sometimes(0.85):
            return self.column(scope, kind)

        def part():
            return self.constant(kind) if self.sometimes(0.4) else self.value(scope, kind)

        return self.one_of(
            lambda: f"coalesce({self.value(scope, kind)}, {part()})",
            lambda: f"case when {self.condition(scope)} then {part()} else {part()} end",
            lambda: f"({part()} {self.chance.choice('+-')} {part()})" if kind == NUMBER else part(),
            lambda: f"({part()} % 3)" if kind == NUMBER else f"substr({part()}, 1, 1)",
        )

    def comparison(self, left_scope, right_scope, operators=("=", "=", "<", ">=", "<>", "<=>")):
        kind = NUMBER if self.sometimes(0.8) else TEXT
        right = self.value(right_scope, kind) if right_scope else self.constant(kind)
        if self.hive_only and kind == NUMBER and self.sometimes(0.2):
            right = f"cast({right} as {self.chance.choice(['double', 'decimal(5,1)', 'smallint'])})"
        return f"({self.value(left_scope, kind)} {self.chance.choice(operators)} {right})"

    def condition(self, scope):
        def negation():
            return self.chance.choice(["", "not "])

        def with_common_term():
            common = self.comparison(scope, scope)
            return f"({common} and {self.comparison(scope, None)} or {self.comparison(scope, None)} and {common})"

        return self.one_of(
            *[lambda: self.comparison(scope, None, ("=", "<", "<=", ">", ">=", "<>", "<>"))] * 4,
            lambda: self.comparison(scope, scope),
            lambda: f"({self.value(scope, NUMBER)} is {negation()}null)",
            lambda: f"({self.value(scope, NUMBER)} {negation()}in (1, 3, {self.constant(NUMBER)}))",
            lambda: f"({self.value(scope, NUMBER)} {negation()}between 1 and 3)",
            lambda: f"({self.value(scope, TEXT)} like '%a%')",
            lambda: f"({self.condition(scope)} or {self.condition(scope)})",
            lambda: f"(not ({self.condition(scope)} and {self.condition(scope)}))",
            with_common_term,
        )

    def link(self, left_scope, right_scope):
        """A join's condition, or a subquery's on the outer row."""
        terms = [self.comparison(left_scope, right_scope, ("=",) * 6 + ("<=>", "<", "<>"))]
        while self.sometimes(0.3):
            terms.append(
                self.one_of(
                    lambda: self.comparison(left_scope, right_scope),
                    lambda: self.condition(self.chance.choice([left_scope, right_scope, left_scope + right_scope])),
                )
            )
        return f"({(' or ' if self.sometimes(0.1) else ' and ').join(terms)})"

    def aggregate(self, scope, kind):
        functions = ["min", "max"] if kind == TEXT else ["min", "max", "sum", "sum", "count", "count"]
        if kind == NUMBER and self.sometimes(0.2):
            return "count(*)"
        distinct = "distinct " if self.sometimes(0.25) else ""
        return f"{self.chance.choice(functions)}({distinct}{self.value(scope, kind)})"

    def subquery(self, outer, depth, single):
        """One column of numbers; one row at most if `single`."""
        source = self.from_clause(depth, 150)
        value = self.value(source.columns, NUMBER)
        terms = [self.link(outer, source.columns)] if self.sometimes(0.7) else []
        rest = f"from {source.sql}{self.where(source.columns, depth, terms)}"
        total = self.aggregate(source.columns, NUMBER)
        having = f"having {self.aggregate(source.columns, NUMBER)} > {self.column(outer, NUMBER)}"
        forms = [f"select {total} {rest}"] * 3 + [f"select {total} + 1 {rest} {having}"]
        forms.append(f"select {value} as v {rest} order by v desc limit {1 if single else 2}")
        if not single:
            forms += [f"select {value} {rest}"] * 6 + [f"select distinct {value} {rest}"]
            forms.append(f"select {total} {rest} group by {self.column(source.columns, TEXT)}")
        return self.chance.choice(forms)

    def subquery_condition(self, scope, depth):
        negation = self.chance.choice(["", "not "])
        value = self.value(scope, NUMBER)
        condition = self.one_of(
            lambda: f"{negation}exists ({self.subquery(scope, depth, False)})",
            lambda: f"{value} {negation}in ({self.subquery(scope, depth, False)})",
            lambda: f"{value} {self.chance.choice(['=', '<', '>='])} ({self.subquery(scope, depth, True)})",
        )
        return f"({condition} or {self.condition(scope)})" if self.sometimes(0.2) else f"({condition})"

    def where(self, scope, depth, terms=()):
        terms = [*terms]
        while self.sometimes(0.45):
            nests = depth > 0 and self.sometimes(0.5)
            terms.append(self.subquery_condition(scope, depth - 1) if nests else self.condition(scope))
        return f" where {' and '.join(terms)}" if terms else ""

    def exploded(self, source):
        self.aliases += 1
        alias = f"r{self.aliases}"
        items = f"array({self.value(source.columns, NUMBER)}, {self.column(source.columns, NUMBER)})"
        items = f"if({self.condition(source.columns)}, {items}, null)"
        view = f"lateral view {self.chance.choice(['', 'outer '])}explode({items}) {alias} as item"
        return Relation(f"{source.sql} {view}", [*source.columns, Column(f"{alias}.item", NUMBER)], source.max_rows * 2)

    def table(self, depth, max_rows):
        source = self.aliased(depth, max_rows)
        return self.exploded(source) if self.hive_only and self.sometimes(0.15) else source

    def aliased(self, depth, max_rows):
        if depth > 0 and self.sometimes(0.25):
            inner = self.select(self.kinds(), depth - 1, min(max_rows, 150))
            source = Relation(f"({inner.sql})", inner.columns, inner.max_rows)
        else:
            source = self.chance.choice(self.sources)
        self.aliases += 1
        alias = f"r{self.aliases}"
        columns = [Column(f"{alias}.{column.sql}", column.kind) for column in source.columns]
        return Relation(f"{source.sql} {alias}", columns, source.max_rows)

    def from_clause(self, depth, max_rows):
        left = self.table(depth, max_rows)
        while self.sometimes(0.6):
            right = self.table(depth, max_rows // left.max_rows)
            if left.max_rows * right.max_rows > max_rows:
                break
            kind = self.chance.choice(["inner"] * 4 + ["left", "left", "left", "right", "full", "cross"])
            kind = "left semi" if self.hive_only and self.sometimes(0.2) else kind
            condition = "" if kind == "cross" else f" on {self.link(left.columns, right.columns)}"
            sql = f"{left.sql} {kind} join {right.sql}{condition}"
            columns = left.columns if kind == "left semi" else left.columns + right.columns
            left = Relation(sql, columns, left.max_rows * right.max_rows)
        return left

    def output(self, scope, kind, depth):
        if kind == TEXT or self.sometimes(0.8):
            return self.constant(kind) if self.sometimes(0.05) else self.value(scope, kind)
        window = f"over (partition by {self.column(scope, NUMBER)} order by {self.column(scope, TEXT)})"
        makers = [lambda: f"rank() {window}", lambda: f"sum({self.value(scope, NUMBER)}) {window}"]
        if depth > 0:
            makers.append(lambda: f"({self.subquery(scope, depth - 1, True)})")
            makers.append(lambda: f"cast({self.subquery_condition(scope, depth - 1)} as int)")
        return self.one_of(*makers)

    def block(self, kinds, depth, max_rows):
        source = self.from_clause(depth, max_rows)
        scope = source.columns
        rest = f"from {source.sql}{self.where(scope, depth)}"
        if self.sometimes(0.7):
            values = [self.output(scope, kind, depth) for kind in kinds]
        else:
            key_count = self.chance.randint(0, 2)
            keys = [self.column(scope, kind) for kind in kinds[:key_count]]
            values = keys + [self.aggregate(scope, kind) for kind in kinds[key_count:]]
            rest += f" group by {', '.join(keys)}" if keys else ""
            if keys and self.hive_only:
                rest += self.chance.choice(["", " with rollup", " with cube"])
            if self.sometimes(0.3):
                rest += f" having {self.chance.choice([values[0], self.aggregate(scope, NUMBER)])} > 1"
        distinct = "distinct " if "group by" not in rest and self.sometimes(0.1) else ""
        named = ", ".join(f"{value} as c{place}" for place, value in enumerate(values))
        columns = [Column(f"c{place}", kind) for place, kind in enumerate(kinds)]
        return Relation(f"select {distinct}{named} {rest}", columns, source.max_rows)

    def select(self, kinds, depth, max_rows):
        result = self.block(kinds, depth, max_rows)
        if self.sometimes(0.15):
            other = self.block(kinds, depth, max_rows)
            operator = self.chance.choice(["union all", "union all", "union", "intersect", "except"])
            result = Relation(f"{result.sql} {operator} {other.sql}", result.columns, result.max_rows + other.max_rows)
        if self.sometimes(0.15):
            count = self.chance.randint(0, 8)
            order = ", ".join(column.sql + self.chance.choice(["", " desc"]) for column in result.columns)
            result = Relation(f"{result.sql} order by {order} limit {count}", result.columns, max(count, 1))
        return result
