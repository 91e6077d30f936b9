# What cmake --install puts where. No installed file holds the prefix, so the tree can be moved.

install(TARGETS zermelo zermelo-verify)
install(TARGETS zermelo_shared EXPORT zermelo-shared
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS zermelo_static EXPORT zermelo-static
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY games DESTINATION ${CMAKE_INSTALL_DATADIR}/zermelo)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/zermelo)
configure_package_config_file(cmake/zermelo-config.cmake.in package/zermelo-config.cmake
                              INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(package/zermelo-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT zermelo-shared NAMESPACE zermelo:: DESTINATION ${package_folder})
install(EXPORT zermelo-static NAMESPACE zermelo:: DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/package/zermelo-config.cmake
              ${PROJECT_BINARY_DIR}/package/zermelo-config-version.cmake cmake/zermelo-lua.cmake
        DESTINATION ${package_folder})

# Libs.private rather than Requires.private, which would make users of the shared library install
# every dependency's development files.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_flags)
string(JOIN " " pc_private_libraries ${ZERMELO_LUA_LDFLAGS} ${ZERMELO_LIBS_LDFLAGS} ${dl_flags}
       -pthread -lm)
configure_file(cmake/zermelo.pc.in package/zermelo.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/zermelo.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(zermelo_manual_folder)
  install(FILES ${zermelo_manual_folder}/zermelo.1 ${zermelo_manual_folder}/zermelo-verify.1
          DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${zermelo_manual_folder}/zermelo.bash RENAME zermelo
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${zermelo_manual_folder}/zermelo.fish
          DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
  # Under /usr, Debian's zsh looks in a folder of another name. The prefix is known only as the
  # files are installed.
  install(CODE [[
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
      set(zsh_folder vendor-completions)
    endif()]])
  install(FILES ${zermelo_manual_folder}/_zermelo
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder})
endif()
