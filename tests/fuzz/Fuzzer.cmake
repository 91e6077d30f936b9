# The program of scripts/fuzz. The tests share its build, so what guides it is left out of the
# folders that parse nothing and do most of the work, which would run several times slower.
target_compile_options(zermelo_objects PRIVATE -fsanitize=fuzzer-no-link)
file(GLOB_RECURSE unguided src/charts/*.c src/engines/*.c src/formulas/*.c src/store/*.c)
set_property(SOURCE ${unguided} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)

add_executable(fuzzer tests/fuzz/libfuzzer.c)
target_link_libraries(fuzzer PRIVATE tests_fuzz zermelo_objects)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
