package goir_test

import (
	"log"
	"os"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

func Example() {
	source := ir.NewSource("square.mlir", []byte(`
		llvm.func @square(%x: i32) -> i32 {
		  %y = llvm.mul %x, %x : i32
		  llvm.return %y : i32
		}`))
	export := standard.Registry().Lookup("mlir-to-llvmir")
	if err := translate.Run(os.Stdout, source, nil, export); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ; ModuleID = 'LLVMDialectModule'
	// source_filename = "LLVMDialectModule"
	//
	// define i32 @square(i32 %0) {
	//   %2 = mul i32 %0, %0
	//   ret i32 %2
	// }
	//
	// !llvm.module.flags = !{!0}
	//
	// !0 = !{i32 2, !"Debug Info Version", i32 3}
}
