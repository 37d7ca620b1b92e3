metastore_lib = library(
  'hq_metastore',
  files(
    'catalog_actor.cpp',
    'catalog_records.cpp',
    'commit_journal.cpp',
    'disk_reserve.cpp',
    'file_lock.cpp',
    'intent.cpp',
    'lmdb_store.cpp',
    'lock_file.cpp',
    'lock_manager.cpp',
    'lock_queue.cpp',
    'metastore.cpp',
    'metastore_locks.cpp',
    'object_commit.cpp',
    'scratch_folders.cpp',
    'trash.cpp',
  ),
  dependencies: [messages_dep, serde_dep, caf_dep, dependency('lmdb'), dependency('libxxhash')],
  cpp_pch: standard_pch,
)
metastore_dep = declare_dependency(link_with: metastore_lib, dependencies: messages_dep)
