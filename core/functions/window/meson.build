function_sources += files('window_functions.cpp')
