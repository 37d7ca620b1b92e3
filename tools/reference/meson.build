executable('write_reference', 'write_reference.cpp', dependencies: functions_dep)
