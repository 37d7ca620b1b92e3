scheduler_lib = library(
  'hq_scheduler',
  files(
    'admission.cpp',
    'job_run.cpp',
    'scheduler_actor.cpp',
    'stage_tracker.cpp',
  ),
  dependencies: [messages_dep, caf_dep],
)
scheduler_dep = declare_dependency(link_with: scheduler_lib, dependencies: messages_dep)
