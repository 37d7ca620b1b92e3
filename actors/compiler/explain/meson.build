explain_lib = library(
  'hq_explain',
  files(
    'explain_logical.cpp',
    'explain_stages.cpp',
    'operator_text.cpp',
  ),
  dependencies: [messages_dep, functions_dep],
  cpp_pch: standard_pch,
)
explain_dep = declare_dependency(link_with: explain_lib, dependencies: messages_dep)
