cmake_minimum_required(VERSION 3.16)
project(ignatius_examples LANGUAGES C CXX)
find_package(ignatius REQUIRED)

add_executable(detour detour.c)
target_link_libraries(detour PRIVATE ignatius::static)

add_executable(robot robot.cpp)
target_compile_features(robot PRIVATE cxx_std_20)
target_link_libraries(robot PRIVATE ignatius::shared)
