# What cpack makes: a tarball and, where dpkg's tools are, a Debian package.

set(CPACK_GENERATOR TGZ)
find_program(ZERMELO_SHLIBDEPS dpkg-shlibdeps)
if(ZERMELO_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_CONTACT "The Zermelo maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Zermelo tells who wins a game, by which moves, and how that is proved.
This package has the command, the certificate verifier, the C library with
its headers, and the gallery of rules files.")
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "${PROJECT_SOURCE_DIR}/(build(-[^/]*)?|dist)/"
    "/__pycache__/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# dpkg-shlibdeps cannot see what is used only at run time: Cairo and a font for PNG pictures, the
# parsers of GML and DOT, nauty, and a compiler for rules in C.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcairo2, fonts-dejavu-core")
list(TRANSFORM zermelo_parsers REPLACE ".*\"(.*)\\.so\\.(.*)\"" "\\1\\2" OUTPUT_VARIABLE parsers)
list(TRANSFORM parsers REPLACE nautyL1 nauty) # one package has all of nauty's libraries
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler" libc6-dev ${parsers})
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nauty, parallel, liblua5.4-dev, libxxhash-dev, zlib1g-dev, \
libexpat1-dev, libgmp-dev, libutf8proc-dev")

include(CPack)
