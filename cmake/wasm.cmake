# A toolchain file for WebAssembly, with programs run by Node. The libraries come from
# build/sysroot-wasm, which scripts/sysroot-wasm fills.

set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32)
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten
                OUTPUT_STRIP_TRAILING_WHITESPACE)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

get_filename_component(wasm_sysroot ${CMAKE_CURRENT_LIST_DIR}/../build/sysroot-wasm ABSOLUTE)
set(ENV{PKG_CONFIG_LIBDIR} ${wasm_sysroot}/lib/pkgconfig)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY BOTH)

# Vectors are part of the baseline, as SSE2 and NEON are. A longjmp is an exception of WebAssembly's
# own, so that a protected call of Lua does not pass through JavaScript.
set(CMAKE_C_FLAGS_INIT "-msimd128 -sSUPPORT_LONGJMP=wasm")
