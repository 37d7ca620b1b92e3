function_sources += files()
