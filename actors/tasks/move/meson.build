move_lib = library(
  'hq_move',
  files('changed_files.cpp', 'file_rewriter.cpp', 'move_task.cpp', 'staging_folder.cpp', 'transaction.cpp'),
  dependencies: scan_dep,
  cpp_pch: standard_pch,
  override_options: ['optimization=1'],
)
move_dep = declare_dependency(link_with: move_lib, dependencies: [messages_dep, serde_dep])
