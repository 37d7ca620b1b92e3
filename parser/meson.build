grammar = custom_target(
  'grammar',
  input: files(
    'grammar/automaton.y',
    'grammar/names.y',
    'grammar/expressions.y',
    'grammar/windows.y',
    'grammar/queries.y',
    'grammar/sources.y',
    'grammar/dml.y',
    'grammar/tables.y',
    'grammar/ddl.y',
    'grammar/alter.y',
    'grammar/inspection.y',
    'grammar/privileges.y',
  ),
  output: ['grammar.cpp', 'grammar.h'],
  command: [find_program('grammar/generate.sh'), find_program('lemon'), '@OUTDIR@', '@INPUT@'],
)

parser_lib = library(
  'hq_parser',
  grammar,
  files(
    'actions/context.cpp',
    'actions/definitions.cpp',
    'actions/expressions.cpp',
    'actions/parameters.cpp',
    'actions/queries.cpp',
    'actions/sources.cpp',
    'actions/types.cpp',
    'actions/unique_join.cpp',
    'ast_printer.cpp',
    'lexer.cpp',
    'parse_run.cpp',
    'parser.cpp',
    'query_printer.cpp',
    'script_splitter.cpp',
    'syntax_error.cpp',
    'terminals.cpp',
    'token_values.cpp',
    'variables.cpp',
  ),
  dependencies: [core_dep],
  cpp_pch: standard_pch,
  # Parsing is no noticeable part of a statement's time, and this halves the time to compile the grammar.
  override_options: ['optimization=1'],
)
parser_dep = declare_dependency(link_with: parser_lib, dependencies: core_dep)
