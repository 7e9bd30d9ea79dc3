package pass_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

// A pipeline runs on a lone function, with no module around it.
func Example() {
	source := ir.NewSource("id.mlir", []byte(`func.func @id(%x: i32) -> i32 { return %x : i32 }`))
	function, err := asm.Parse(ir.NewContext(builtin.Dialect, funcs.Dialect), source, asm.ParseOptions{NoImplicitModule: true})
	if err != nil {
		log.Fatal(err)
	}
	var registry pass.Registry
	if err := registry.Add(transform.Passes()...); err != nil {
		log.Fatal(err)
	}
	pipeline, err := registry.Parse("any(print-op-stats{json=false})")
	if err != nil {
		log.Fatal(err)
	}
	manager := pass.Manager{Pipeline: pipeline, Output: os.Stdout}
	if err := manager.Run(context.Background(), function); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Operations encountered:
	// -----------------------
	//   func.func   , 1
	//   func.return , 1
}

// A pass of one's own, with an option, is used in a pipeline like any other.
func ExampleRegistry_Add() {
	tag := func() *pass.Pass {
		owner := "nobody"
		return &pass.Pass{
			Name: "tag", Summary: "note who owns each function", Op: "func.func",
			Options: []pass.Option{pass.String(&owner, "owner", "the name to write")},
			Run: func(s *pass.State) error {
				s.Op().SetAttr("my.owner", s.Op().Context().Str(owner))
				return nil
			},
		}
	}
	var registry pass.Registry
	if err := registry.Add(tag); err != nil {
		log.Fatal(err)
	}
	manager := pass.NewManager("builtin.module")
	if err := manager.AddText(&registry, "func.func(tag{owner=kernels})"); err != nil {
		log.Fatal(err)
	}
	source := ir.NewSource("f.mlir", []byte(`func.func private @f()`))
	module, err := asm.Parse(ir.NewContext(builtin.Dialect, funcs.Dialect), source, asm.ParseOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if err := manager.Run(context.Background(), module); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", asm.Append(nil, module, asm.PrintOptions{}))
	// Output:
	// module {
	//   func.func private @f() attributes {my.owner = "kernels"}
	// }
}
