# The program of scripts/fuzz, in a build that is instrumented for it.
if(ZERMELO_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzzer fuzz/libfuzzer.c)
  target_link_libraries(fuzzer PRIVATE tests_fuzz zermelo_objects)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
