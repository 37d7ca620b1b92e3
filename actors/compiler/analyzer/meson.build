subdir('ddl')
# Queries and DDL call each other, so they are one library: ddl/meson.build sets `ddl_analyzer_sources`.
