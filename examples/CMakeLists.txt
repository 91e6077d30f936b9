# Builds the examples against an installed Zermelo or, with -DZERMELO_URL=..., from its sources.
cmake_minimum_required(VERSION 3.16)
project(zermelo_examples C CXX)

if(ZERMELO_URL)
  include(FetchContent)
  FetchContent_Declare(zermelo GIT_REPOSITORY ${ZERMELO_URL} GIT_TAG main)
  FetchContent_MakeAvailable(zermelo)
else()
  find_package(zermelo 1.0 REQUIRED COMPONENTS static)
endif()

add_executable(solve solve.c)
target_link_libraries(solve PRIVATE zermelo::zermelo)

add_executable(table table.cpp)
target_link_libraries(table PRIVATE zermelo::static)
