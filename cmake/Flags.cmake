# The language, the warnings and each kernel's instruction set.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# -O3 doubles the build's time, and pays only in the engines, which ask for it below.
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

add_compile_definitions(_GNU_SOURCE ZERMELO_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Wundef -Wformat=2
                    -Wstrict-prototypes -Wmissing-prototypes -Wno-overlength-strings
                    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
if(ZERMELO_WERROR)
  add_compile_options(-Werror)
endif()
if(ZERMELO_SANITIZE)
  add_compile_options(-fsanitize=${ZERMELO_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ZERMELO_SANITIZE})
  if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
    # The sources know a sanitizer by GCC's macro.
    string(REGEX MATCH "address|thread" sanitizer ${ZERMELO_SANITIZE})
    string(TOUPPER "${sanitizer}" sanitizer)
    add_compile_definitions($<$<BOOL:${sanitizer}>:__SANITIZE_${sanitizer}__=1>)
    # ccache may give an object to another clone, so its line tables must not name this one.
    add_compile_options(-fdebug-compilation-dir=.)
  endif()
endif()

set(zermelo_avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
if(ZERMELO_EMULATE_AVX512)
  add_compile_definitions(ZERMELO_EMULATE_AVX512)
  set(zermelo_avx512_flags ${zermelo_avx2_flags} -Wno-psabi)
else()
  set(zermelo_avx512_flags ${zermelo_avx2_flags}
      -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi)
endif()

# Drops the kernels of other processors from a list of sources, and gives the rest their flags.
function(zermelo_choose_kernels list)
  set(sources ${${list}})
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
    list(FILTER sources EXCLUDE REGEX "_avx(2|512)\\.c$")
  endif()
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    list(FILTER sources EXCLUDE REGEX "_neon\\.c$")
  endif()
  if(NOT EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "_simd128\\.c$")
  endif()
  foreach(source IN LISTS sources)
    if(source MATCHES "_(scalar|avx2|avx512|neon|simd128)\\.c$")
      set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS
                   ${zermelo_${CMAKE_MATCH_1}_flags} $<$<CONFIG:Release>:-O3>)
    endif()
  endforeach()
  set(${list} ${sources} PARENT_SCOPE)
endfunction()
