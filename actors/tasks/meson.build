subdir('scan')
subdir('move')
subdir('script')
subdir('window')
subdir('ddl')

operators_lib = library(
  'hq_operators',
  files(
    'operators/aggregation.cpp',
    'operators/join_matcher.cpp',
    'operators/join_probe.cpp',
    'operators/join_table.cpp',
    'operators/key_table.cpp',
    'operators/row_operators.cpp',
    'operators/split_sort.cpp',
    'shuffle/batch_bytes.cpp',
    'shuffle/block.cpp',
    'shuffle/block_writer.cpp',
    'shuffle/exchange.cpp',
    'shuffle/exchange_sink.cpp',
    'shuffle/partitioner.cpp',
  ),
  dependencies: [messages_dep, functions_dep],
  cpp_args: hot_loops,
  cpp_pch: standard_pch,
)

subdir('sink')
subdir('cluster')

tasks_lib = library(
  'hq_tasks',
  files(
    'fetch.cpp',
    'job_profile.cpp',
    'local_job.cpp',
    'measurements.cpp',
    'phase.cpp',
    'pipeline.cpp',
    'scoped_job.cpp',
    'source.cpp',
    'task_actors.cpp',
    'waves.cpp',
  ) + cluster_sources,
  link_with: operators_lib,
  dependencies: [messages_dep, caf_dep, move_dep, scan_dep, sink_dep, script_dep, window_dep, ddl_task_dep],
  cpp_pch: standard_pch,
)
tasks_dep = declare_dependency(link_with: tasks_lib, dependencies: messages_dep)
