cmake_minimum_required(VERSION 3.20)
project(fx LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
include_directories(include ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -fno-exceptions)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
if(NOT LLVM_ENABLE_ASSERTIONS)
  add_compile_definitions(NDEBUG)
endif()

set(LLVM_TARGET_DEFINITIONS include/Fx/FxOps.td)
mlir_tablegen(FxDialect.h.inc -gen-dialect-decls)
mlir_tablegen(FxDialect.cpp.inc -gen-dialect-defs)
mlir_tablegen(FxEnums.h.inc -gen-enum-decls)
mlir_tablegen(FxEnums.cpp.inc -gen-enum-defs)
mlir_tablegen(FxTypes.h.inc -gen-typedef-decls -typedefs-dialect=fx)
mlir_tablegen(FxTypes.cpp.inc -gen-typedef-defs -typedefs-dialect=fx)
mlir_tablegen(FxOps.h.inc -gen-op-decls)
mlir_tablegen(FxOps.cpp.inc -gen-op-defs)
add_public_tablegen_target(FxGenerated)

# Reading MLIR's headers is most of the build, so the library is one translation unit.
add_library(Fx OBJECT lib/Dialect.cpp lib/Folders.cpp lib/Canonicalize.cpp lib/Lowering.cpp
            lib/StrengthReduce.cpp lib/Plugin.cpp)
set_target_properties(Fx PROPERTIES UNITY_BUILD ON)
add_dependencies(Fx FxGenerated)

# For mlir-opt's --load-dialect-plugin and --load-pass-plugin.
add_library(FxPlugin MODULE $<TARGET_OBJECTS:Fx>)
set_target_properties(FxPlugin PROPERTIES PREFIX "")

# A tool of its own, with MLIR linked statically.
add_executable(fx-opt tools/fx-opt.cpp)
target_link_libraries(fx-opt PRIVATE Fx MLIROptLib MLIRArithDialect MLIRFuncTransforms
                      MLIRSCFTransforms MLIRTransforms)

set(IRSMITH "" CACHE FILEPATH "The irsmith whose probe is linked into fx-opt")
if(IRSMITH)
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env LLVM_CONFIG=${LLVM_TOOLS_BINARY_DIR}/llvm-config
            ${IRSMITH} probe --link-flags
    OUTPUT_VARIABLE probe OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(probe UNIX_COMMAND "${probe}")
  target_link_libraries(fx-opt PRIVATE ${probe})
endif()

configure_file(test/lit.site.cfg.in test/lit.site.cfg @ONLY)
