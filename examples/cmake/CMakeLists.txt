# A C program that calls a function written in MLIR, and a shader to go with it.
cmake_minimum_required(VERSION 3.20)
project(Triangle C)

find_program(GOIR_TRANSLATE goir-translate REQUIRED)
find_program(LLC NAMES llc-22 llc REQUIRED)

# goir_translate(OUTPUT INPUT FLAG...) makes a file in the build directory from one in the source directory.
# With --write-if-changed, an edit that leaves the output the same rebuilds nothing that depends on it.
function(goir_translate output input)
  cmake_path(ABSOLUTE_PATH input)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${GOIR_TRANSLATE}" ${ARGN} "${input}" -o "${output}" --write-if-changed
    DEPENDS "${input}" "${GOIR_TRANSLATE}"
    COMMENT "Translating to ${output}"
    VERBATIM)
endfunction()

goir_translate(triangle.bc triangle.mlir --canonicalize --cse --mlir-to-llvm-bitcode)
add_custom_command(
  OUTPUT triangle.o
  COMMAND "${LLC}" -filetype=obj -relocation-model=pic triangle.bc -o triangle.o
  DEPENDS triangle.bc
  COMMENT "Compiling triangle.bc"
  VERBATIM)
add_executable(triangle main.c triangle.o)

goir_translate(empty.spv empty.mlir --serialize-spirv)
add_custom_target(shaders ALL DEPENDS empty.spv)
