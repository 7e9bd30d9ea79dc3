package llvmir

import (
	"fmt"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// tooDeep returns an error if no more levels of a type or constant may be entered.
func (e *Exporter) tooDeep() error {
	if err := e.limits.Check(ir.LimitNesting, int64(e.depth)+1); err != nil {
		return fmt.Errorf("a type or constant contains itself, or %w", err)
	}
	return nil
}

// measure notes about how many bytes of text an element takes whose parts are converted, and fails if they are too many.
// LLVM IR has no aliases, so a part is written out wherever it is used.
func (e *Exporter) measure(whole ir.Composite) error {
	const bytesPerPart = 4
	size := int64(0)
	whole.VisitParts(func(part ir.Element) { size += bytesPerPart + e.sizes[part.ID()] })
	if e.sizes == nil {
		e.sizes = map[uint32]int64{}
	}
	e.sizes[whole.ID()] = size
	return e.limits.Check(ir.LimitExpansion, size)
}

// Type returns the LLVM type that t stands for.
func (e *Exporter) Type(t ir.Type) (*lir.Type, error) {
	if known := e.types.get(t.ID()); known != nil {
		return known, nil
	}
	if err := e.tooDeep(); err != nil {
		return nil, err
	}
	e.depth++
	converted, err := e.convertType(t)
	e.depth--
	if whole, ok := t.(ir.Composite); ok && err == nil && !isIdentified(t) {
		err = e.measure(whole)
	}
	if err != nil {
		return nil, err
	}
	e.types.set(t.ID(), converted)
	return converted, nil
}

func isIdentified(t ir.Type) bool {
	s, ok := t.(*llvm.StructType)
	return ok && s.Identified()
}

func (e *Exporter) typeList(types []ir.Type) ([]*lir.Type, error) {
	list := make([]*lir.Type, len(types))
	for i, t := range types {
		var err error
		if list[i], err = e.Type(t); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (e *Exporter) convertType(t ir.Type) (*lir.Type, error) {
	switch t := t.(type) {
	case *ir.IntegerType:
		if t.Width() > 0 {
			return e.ctx.IntType(t.Width()), nil
		}
	case *ir.FloatType:
		switch t.Format() {
		case num.F16, num.BF16, num.F32, num.F64, num.F80, num.F128:
			return e.ctx.FloatType(t.Format()), nil
		}
	case *llvm.PPCFP128Type:
		return e.ctx.FloatType(num.PPCF128), nil
	case *llvm.VoidType:
		return e.ctx.VoidType(), nil
	case *llvm.TokenType:
		return e.ctx.TokenType(), nil
	case *llvm.LabelType:
		return e.ctx.LabelType(), nil
	case *llvm.MetadataType:
		return e.ctx.MetadataType(), nil
	case *llvm.X86AMXType:
		return e.ctx.AMXType(), nil
	case *llvm.PointerType:
		return e.ctx.PointerType(t.AddressSpace()), nil
	case *llvm.StructType:
		return e.convertStruct(t)
	case *llvm.ArrayType:
		elem, err := e.Type(t.Elem())
		if err != nil {
			return nil, err
		}
		return e.ctx.ArrayType(elem, t.Len()), nil
	case *ir.VectorType:
		if t.Rank() != 1 {
			break
		}
		elem, err := e.Type(t.Elem())
		if err != nil {
			return nil, err
		}
		return e.ctx.VectorType(elem, uint64(t.Shape()[0]), t.Scalable()), nil
	case *llvm.FunctionType:
		parts, err := e.typeList(append([]ir.Type{t.Result()}, t.Inputs()...))
		if err != nil {
			return nil, err
		}
		return e.ctx.FuncType(parts[0], parts[1:], t.Variadic()), nil
	case *llvm.TargetExtType:
		params, err := e.typeList(t.TypeParams())
		if err != nil {
			return nil, err
		}
		return e.ctx.TargetType(t.Name(), params, t.IntParams()), nil
	}
	return nil, fmt.Errorf("type '%v' has no equal in LLVM IR", t)
}

func (e *Exporter) convertStruct(t *llvm.StructType) (*lir.Type, error) {
	fields, err := e.typeList(t.Fields())
	if err != nil {
		return nil, err
	}
	if !t.Identified() {
		return e.ctx.StructType(fields, t.Packed()), nil
	}
	e.structsLock.Lock()
	defer e.structsLock.Unlock()
	converted := e.structs[t]
	if converted == nil {
		converted = e.ctx.NewStruct(t.Name())
		if !t.Opaque() {
			err = converted.SetBody(fields, t.Packed())
		}
		e.structs[t] = converted
	}
	return converted, err
}
