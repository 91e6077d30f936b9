# The program of scripts/fuzz. The tests share its build, so what guides it is left out of the
# engines: they parse nothing, and would run several times slower.
target_compile_options(zermelo_objects PRIVATE -fsanitize=fuzzer-no-link)
file(GLOB_RECURSE engine_sources src/engines/*.c)
set_property(SOURCE ${engine_sources} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)

add_executable(fuzzer tests/fuzz/libfuzzer.c)
target_link_libraries(fuzzer PRIVATE tests_fuzz zermelo_objects)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
