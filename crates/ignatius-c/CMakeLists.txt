# Builds the C library with cargo, and installs it for find_package(ignatius).
cmake_minimum_required(VERSION 3.16)
project(ignatius LANGUAGES C)

set(IGNATIUS_PROFILE release CACHE STRING "Cargo's profile, such as release or dev")
set(IGNATIUS_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
find_program(CARGO cargo REQUIRED)

add_custom_target(ignatius_cargo ALL
  COMMAND "${CARGO}" build --locked --package ignatius-c --profile ${IGNATIUS_PROFILE} --target-dir "${IGNATIUS_TARGET_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL)

string(REGEX REPLACE "^dev$" debug folder ${IGNATIUS_PROFILE})
set(built "${IGNATIUS_TARGET_DIR}/${folder}")
set(shared ${CMAKE_SHARED_LIBRARY_PREFIX}ignatius_c${CMAKE_SHARED_LIBRARY_SUFFIX})
set(static ${CMAKE_STATIC_LIBRARY_PREFIX}ignatius_c${CMAKE_STATIC_LIBRARY_SUFFIX})
configure_file(cmake/ignatius-config.cmake.in ignatius-config.cmake @ONLY)

install(FILES "${built}/${shared}" "${built}/${static}" DESTINATION lib)
if(MSVC)
  install(FILES "${built}/${shared}.lib" DESTINATION lib)
endif()
install(FILES include/ignatius.h DESTINATION include)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/ignatius-config.cmake" DESTINATION lib/cmake/ignatius)
