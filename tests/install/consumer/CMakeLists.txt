cmake_minimum_required(VERSION 3.25)
project(consumer C)

if(GRAFT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(mlir-graft GIT_REPOSITORY ${GRAFT_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(mlir-graft)
else()
  find_package(mlir-graft 0.1 REQUIRED)
endif()

add_executable(consumer Calc.c Main.c)
target_link_libraries(consumer PRIVATE mlir-graft::mlir-graft)
