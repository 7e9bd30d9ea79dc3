// Bitcode builds a function with the builder and writes it to standard output as LLVM bitcode.
package main

import (
	"io"
	"log"
	"os"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	bitcode "github.com/goir-dev/goir/targets/llvm-bitcode"
	"github.com/goir-dev/goir/targets/llvmir"
)

func main() {
	if err := write(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func write(w io.Writer) error {
	ctx := ir.NewContext(builtin.Dialect, llvm.Dialect)
	b := ir.NewBuilder(ctx)
	loc := ctx.UnknownLoc().Loc() // A compiler would give each operation a ctx.FileLoc.
	module := builtin.BuildModule(b, loc)
	b.AppendBlock(module.BodyRegion(), loc)
	buildGCD(b, loc)

	// The builder checks nothing, and the exporter expects valid IR.
	if err := ir.Verify(module.Operation); err != nil {
		return err
	}
	exported, err := llvmir.Export(module, llvmir.ExportOptions{})
	if err != nil {
		return err
	}
	return bitcode.Write(w, exported, bitcode.WriteOptions{})
}

// buildGCD builds Euclid's algorithm. The arguments of the loop's block become phi nodes.
func buildGCD(b *ir.Builder, loc ir.Location) {
	ctx := b.Context()
	i32 := ctx.Int(32)
	gcd := llvm.BuildFunc(b, loc, "gcd", llvm.NewFunctionType(i32, []ir.Type{i32, i32}, false))
	entry := b.AppendBlock(gcd.Body(), loc, i32, i32)
	loop := b.AppendBlock(gcd.Body(), loc, i32, i32)
	step := b.AppendBlock(gcd.Body(), loc)
	exit := b.AppendBlock(gcd.Body(), loc)

	b.AtEnd(entry)
	zero := llvm.BuildConstant(b, loc, i32, ctx.I32(0)).Res()
	llvm.BuildBr(b, loc, entry.Args(), loop)

	b.AtEnd(loop)
	x, y := loop.Args()[0], loop.Args()[1]
	done := llvm.BuildICmp(b, loc, llvm.ICmpPredicateEq, y, zero).Res()
	llvm.BuildCondBr(b, loc, done, nil, nil, exit, step)

	b.AtEnd(step)
	rest := llvm.BuildURem(b, loc, x, y).Res()
	llvm.BuildBr(b, loc, []*ir.Value{y, rest}, loop)

	b.AtEnd(exit)
	llvm.BuildReturn(b, loc, x)
}
