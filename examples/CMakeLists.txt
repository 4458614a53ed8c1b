# Builds the examples against an installed dtree:
#
#     cmake -S examples -B build/examples [-DCMAKE_PREFIX_PATH=PREFIX] [-DDTREE=dtree::static]
#     cmake --build build/examples
cmake_minimum_required(VERSION 3.13)
project(dtree_examples C CXX)

find_package(dtree 1.0 REQUIRED)
find_package(Threads REQUIRED)
set(DTREE dtree::dtree CACHE STRING "The library to link: dtree::dtree or dtree::static")

foreach(source first.c mixed.c regression.cpp service.c heapless.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${DTREE})
endforeach()
target_link_libraries(service PRIVATE Threads::Threads)
