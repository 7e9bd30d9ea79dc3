// Package llvm is MLIR's llvm dialect: LLVM IR's instructions, intrinsics, types and metadata as operations, types and
// attributes.
//
// Integers, floats and vectors are the builtin types; this package defines the rest. Its type constructors do not check
// their arguments: the parser does, with the predicates such as [IsValidElementType].
package llvm
