package main

// A config says how to generate one dialect.
type config struct {
	// name is the dialect's name in the IR, and pkg that of its package and of its folder under ir/dialect.
	name, pkg string
	// namespace is its C++ namespace without "::mlir::".
	namespace string
	includes  []string
	// depends lists the packages of the dialects that are registered with it, other than builtin.
	depends []string
	// dwarf adds the enums of DWARF.
	dwarf bool
}

var configs = []*config{
	{name: "builtin", pkg: "builtin", includes: []string{"mlir/IR/BuiltinOps.td"}},
	{name: "dlti", pkg: "dlti", includes: []string{"mlir/Dialect/DLTI/DLTI.td", "mlir/Dialect/DLTI/DLTIAttrs.td"}},
	{name: "func", pkg: "funcs", namespace: "func", includes: []string{"mlir/Dialect/Func/IR/FuncOps.td"}},
	{
		name: "llvm", pkg: "llvm", namespace: "LLVM", dwarf: true,
		includes: []string{"mlir/Dialect/LLVMIR/LLVMOps.td", "mlir/Dialect/LLVMIR/LLVMIntrinsicOps.td"},
	},
	{
		name: "spirv", pkg: "spirv", namespace: "spirv",
		includes: []string{"mlir/Dialect/SPIRV/IR/SPIRVOps.td", "mlir/Dialect/SPIRV/IR/SPIRVAttributes.td"},
	},
}
