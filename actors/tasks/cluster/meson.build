# The adapter is compiled where it runs, against the Spark that is there.
adapter_sources = custom_target(
  'adapter_sources',
  input: files(
    'adapter/Adapter.java',
    'adapter/Frames.java',
    'adapter/Runs.java',
    'adapter/Tasks.java',
    'adapter/Worker.java',
  ),
  output: 'adapter_sources.inc',
  command: [embed_sources, '@INPUT@'],
  capture: true,
)

cluster_sources = files(
  'attempt_files.cpp',
  'messages.cpp',
  'placement.cpp',
  'shuffle_blocks.cpp',
  'spark_application.cpp',
  'spark_launch.cpp',
  'spark_stages.cpp',
  'task_sizes.cpp',
  'worker_task.cpp',
) + [adapter_sources]
