# The WebAssembly modules, which web/solver drives. Each is the whole library: the page's has its
# files in memory, and Node's has the machine's own.

set(functions new free ask_words exit_code error error_file error_line cancel set_limits set_terminal
    on_output on_input on_send on_prompt on_note on_progress on_row field field_name game_open
    game_close game_parameter request_new request_free add_operand set_notation set_integer
    match_open match_close match_look match_moves match_play match_undo)
list(TRANSFORM functions PREPEND _zm_)
list(JOIN functions "," functions)

# Nothing guards the stack, so it is as large as a native one.
add_link_options(-sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sTOTAL_STACK=8MB
                 -sINITIAL_MEMORY=16MB)

function(zermelo_link_script target script)
  target_link_options(${target} PRIVATE "SHELL:--js-library ${PROJECT_SOURCE_DIR}/${script}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${PROJECT_SOURCE_DIR}/${script})
endfunction()

# Makes a program of the library for `place`, which is page or node.
function(zermelo_link_for target place)
  zermelo_link_script(${target} web/emscripten/imports.js)
  if(place STREQUAL "node")
    zermelo_link_script(${target} web/emscripten/node-files.js)
    target_link_libraries(${target} PRIVATE PkgConfig::ZERMELO_PAINTER)
    target_link_options(${target} PRIVATE -sENVIRONMENT=node -sNODERAWFS -sNODEJS_CATCH_EXIT=0
                        -sNODEJS_CATCH_REJECTION=0)
  else()
    target_link_options(${target} PRIVATE LINKER:--wrap=painter_open) # see no_painter.c
    target_link_options(${target} PRIVATE -sENVIRONMENT=worker -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0)
  endif()
endfunction()

foreach(place page node)
  add_executable(zermelo-${place} $<TARGET_OBJECTS:zermelo_objects>)
  target_link_libraries(zermelo-${place} PRIVATE ${zermelo_libraries})
  target_link_options(zermelo-${place} PRIVATE --no-entry -sMODULARIZE -sDYNAMIC_EXECUTION=0
                      -sALLOW_TABLE_GROWTH -sEXPORTED_FUNCTIONS=${functions},_malloc,_free
                      -sEXPORTED_RUNTIME_METHODS=FS,ERRNO_CODES,addFunction,UTF8ToString)
  zermelo_link_for(zermelo-${place} ${place})
endforeach()
add_custom_target(modules DEPENDS zermelo-page zermelo-node)
