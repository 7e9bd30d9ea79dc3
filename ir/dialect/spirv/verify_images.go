package spirv

import "github.com/goir-dev/goir/ir"

// A lodSource says where an image instruction gets its level of detail.
type lodSource uint8

const (
	noLod lodSource = iota
	implicitLod
	explicitLod
)

// verifyImageOperands checks an instruction whose operands are an image, a coordinate and, last, the arguments of the
// image operands that its one attribute names. As in MLIR, only Bias, Lod and Grad may have arguments.
func (source lodSource) verifyImageOperands(op *ir.Operation) error {
	mask, args := ImageOperands(ir.EnumValue(op.Slot(0))), op.OperandGroup(len(op.Info().Def.Operands)-1)
	if mask&ImageOperandsLod != 0 && mask&ImageOperandsGrad != 0 {
		return op.Errorf("cannot have both Lod and Grad")
	}
	for _, rule := range [...]struct {
		operand ImageOperands
		source  lodSource
		args    int
	}{{ImageOperandsBias, implicitLod, 1}, {ImageOperandsLod, explicitLod, 1}, {ImageOperandsGrad, explicitLod, 2}} {
		switch {
		case mask&rule.operand == 0:
			continue
		case source != rule.source:
			return op.Errorf("cannot have the image operand %s", rule.operand)
		case len(args) < rule.args:
			return op.Errorf("lacks an argument of the image operand %s", rule.operand)
		}
		if err := checkLodArguments(op, rule.operand, args[:rule.args]); err != nil {
			return err
		}
		args = args[rule.args:]
	}
	if len(args) > 0 {
		return op.Errorf("has %d arguments that are not those of a Bias, Lod or Grad image operand", len(args))
	}
	return nil
}

// checkLodArguments checks the arguments of Bias, Lod or Grad in a sampling instruction.
func checkLodArguments(op *ir.Operation, operand ImageOperands, args ir.Operands) error {
	info := op.Operand(0).Type().(*SampledImageType).image.info
	components := int64(1)
	if operand == ImageOperandsGrad {
		if components = componentsOf(op.Operand(1).Type()); info.Arrayed == ImageArrayedInfoArrayed {
			components-- // the layer has no derivative
		}
	} else if !hasMipLevels(info.Dim) {
		return op.Errorf("%s needs an image whose Dim is 1D, 2D, 3D or Cube", operand)
	}
	for _, arg := range args.All() {
		if t := arg.Type(); !ir.Is[*ir.FloatType](scalarOf(t)) || componentsOf(t) != components {
			return op.Errorf("an argument of %s must be %d floating-point component(s), not '%s'",
				operand, components, t)
		}
	}
	return nil
}

func hasMipLevels(dim Dim) bool {
	return dim == DimDim1D || dim == DimDim2D || dim == DimDim3D || dim == DimCube
}

func verifyImageQuerySize(op *ir.Operation) error {
	info := op.Operand(0).Type().(*ImageType).info
	if hasMipLevels(info.Dim) && info.Sampling != ImageSamplingInfoMultiSampled &&
		info.SamplerUse == ImageSamplerUseInfoNeedSampler {
		return op.Errorf("needs a %s image to be multisampled, or usable without a sampler", info.Dim)
	}
	var components int64
	switch info.Dim {
	case DimDim1D, DimBuffer:
		components = 1
	case DimDim2D, DimCube, DimRect:
		components = 2
	case DimDim3D:
		components = 3
	default:
		return op.Errorf("cannot query the size of a %s image", info.Dim)
	}
	if info.Arrayed == ImageArrayedInfoArrayed {
		components++
	}
	if t := op.Result(0).Type(); componentsOf(t) != components {
		return op.Errorf("result must have %d component(s), unlike '%s'", components, t)
	}
	return nil
}
