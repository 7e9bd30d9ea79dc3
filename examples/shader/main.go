// Shader builds a Vulkan compute shader that doubles each number in a buffer, and writes it to standard output as SPIR-V.
package main

import (
	"log"
	"os"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	spirvbinary "github.com/goir-dev/goir/targets/spirv"
)

func main() {
	binary, err := compile()
	if err == nil {
		_, err = os.Stdout.Write(binary)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compile() ([]byte, error) {
	module := buildModule(ir.NewContext(spirv.Dialect))
	// The builder checks nothing, and the serializer expects valid IR.
	if err := ir.Verify(module.Operation); err != nil {
		return nil, err
	}
	return spirvbinary.Serialize(nil, module, spirvbinary.Options{})
}

// buildModule returns a spirv.module, which is the root: no builtin.module wraps it.
func buildModule(ctx *ir.Context) spirv.ModuleOp {
	b, loc := ir.NewBuilder(ctx), ctx.UnknownLoc().Loc()
	module := spirv.BuildModule(b, loc, spirv.AddressingModelLogical, spirv.MemoryModelGLSL450)
	module.SetVceTriple(spirv.NewVCEAttr(ctx, spirv.VersionV1_3, []spirv.Capability{spirv.CapabilityShader}, nil))
	body := b.AppendBlock(module.Operation.Region(0), loc)

	i32, f32 := ctx.Int(32), ctx.Float(ir.F32)
	idType := ir.NewVectorType([]int64{3}, i32, nil)
	id := spirv.BuildGlobalVariable(b, loc, spirv.NewPointerType(idType, spirv.StorageClassInput), "id")
	id.SetBuiltIn("GlobalInvocationId")

	buffer := spirv.NewStructType(ctx, spirv.StructBody{
		Members:     []ir.Type{spirv.NewRuntimeArrayType(f32, 4)},
		Offsets:     []uint32{0},
		Decorations: []spirv.StructDecoration{{Decoration: spirv.DecorationBlock}},
	})
	numbers := spirv.BuildGlobalVariable(b, loc, spirv.NewPointerType(buffer, spirv.StorageClassStorageBuffer), "numbers")
	numbers.SetDescriptorSet(0)
	numbers.SetBinding(0)

	addressOf := func(global spirv.GlobalVariableOp) *ir.Value {
		return spirv.BuildAddressOf(b, loc, global.Type(), ctx.SymbolRef(global.SymName())).Pointer()
	}

	// numbers[id.x] += numbers[id.x]
	kernel := spirv.BuildFunc(b, loc, ctx.Function(nil, nil), "main", spirv.FunctionControlNone)
	b.AppendBlock(kernel.Body(), loc)
	xyz := spirv.BuildLoad(b, loc, idType, addressOf(id)).Value()
	x := spirv.BuildCompositeExtract(b, loc, i32, xyz, []ir.Attribute{ctx.I32(0)}).Component()
	base := addressOf(numbers)
	member := spirv.BuildConstant(b, loc, i32, ctx.I32(0)).Constant()
	addressType := spirv.NewPointerType(f32, spirv.StorageClassStorageBuffer)
	address := spirv.BuildAccessChain(b, loc, addressType, base, []*ir.Value{member, x}).ComponentPtr()
	number := spirv.BuildLoad(b, loc, f32, address).Value()
	spirv.BuildStore(b, loc, address, spirv.BuildFAdd(b, loc, number, number).Result())
	spirv.BuildReturn(b, loc)

	b.AtEnd(body)
	entry := ctx.SymbolRef(kernel.SymName())
	spirv.BuildEntryPoint(b, loc, spirv.ExecutionModelGLCompute, entry, []ir.Attribute{ctx.SymbolRef(id.SymName())})
	spirv.BuildExecutionMode(b, loc, entry, spirv.ExecutionModeLocalSize, []ir.Attribute{ctx.I32(64), ctx.I32(1), ctx.I32(1)})
	return module
}
