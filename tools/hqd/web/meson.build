page_files = custom_target(
  input: files(
    'page/api.js',
    'page/base.css',
    'page/catalog.js',
    'page/console.js',
    'page/dag.js',
    'page/dom.js',
    'page/format.js',
    'page/history.js',
    'page/icon.svg',
    'page/index.html',
    'page/main.js',
    'page/result.js',
    'page/statement.js',
    'page/table.js',
    'page/views.css',
  ),
  output: 'page_files.cpp',
  command: [find_program('embed_page.py'), '@OUTPUT@', '@INPUT@'],
)

web_lib = static_library(
  'hqd_web',
  page_files,
  files(
    'catalog_json.cpp',
    'console.cpp',
    'history.cpp',
    'metrics.cpp',
    'page_api.cpp',
    'result_file.cpp',
    'sign_ins.cpp',
    'site_check.cpp',
    'statement_json.cpp',
    'web_service.cpp',
  ),
  dependencies: hqd_base_dep,
  cpp_pch: standard_pch,
  # Nothing here is hot, and the JSON and HTTP headers take long to optimize.
  override_options: ['optimization=1'],
)
hqd_services += [declare_dependency(link_with: web_lib)]
