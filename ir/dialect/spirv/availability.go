package spirv

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// requirements lists what an operation or a type needs. Of each inner list, any one member is enough.
type requirements struct {
	version      Version
	extensions   [][]Extension
	capabilities [][]Capability
}

func (r *requirements) add(a *Availability) {
	if a != nil {
		r.version = max(r.version, a.MinVersion)
		r.addLists(a)
	}
}

// addLists is add without the version, which MLIR does not take from the enums in types.
func (r *requirements) addLists(a *Availability) {
	if a == nil {
		return
	}
	if len(a.Extensions) > 0 {
		r.extensions = append(r.extensions, a.Extensions)
	}
	if len(a.Capabilities) > 0 {
		r.capabilities = append(r.capabilities, a.Capabilities)
	}
}

func (r *requirements) extension(e Extension) { r.extensions = append(r.extensions, []Extension{e}) }

func (r *requirements) capability(c Capability) {
	r.capabilities = append(r.capabilities, []Capability{c})
}

// addOp adds what an operation of the dialect and its enums need, apart from its types.
func (r *requirements) addOp(op *ir.Operation) {
	switch kind := KindOf(op); kind {
	case KindSelect:
		if IsScalar(op.Operand(0).Type()) && IsComposite(op.Result(0).Type()) {
			r.version = max(r.version, VersionV1_4)
		}
	case KindDot:
		if ir.IsFloat(op.Result(0).Type(), ir.BF16) {
			r.extension(ExtensionSPVKHRBfloat16)
			r.capability(CapabilityBFloat16DotProductKHR)
		}
	case KindSDot, KindSUDot, KindUDot, KindSDotAccSat, KindSUDotAccSat, KindUDotAccSat:
		r.extension(ExtensionSPVKHRIntegerDotProduct)
		r.capability(CapabilityDotProduct)
		r.capability(dotProductInput(op.Operand(0).Type()))
	default:
		r.add(kind.Encoding().Availability)
		for _, enum := range kind.Encoding().enums {
			value := uint32(ir.EnumValue(op.Slot(enum.slot)))
			if !enum.bits {
				r.add(availabilityIn(enum.cases, value))
				continue
			}
			for ; value != 0; value &= value - 1 {
				r.add(availabilityIn(enum.cases, value&-value))
			}
		}
	}
}

func dotProductInput(factor ir.Type) Capability {
	switch v, ok := factor.(*ir.VectorType); {
	case !ok:
		return CapabilityDotProductInput4x8BitPacked
	case scalarWidth(v.Elem()) == 8:
		return CapabilityDotProductInput4x8Bit
	}
	return CapabilityDotProductInputAll
}

func scalarWidth(t ir.Type) int {
	if f, ok := t.(*ir.FloatType); ok {
		return f.Width()
	}
	return t.(*ir.IntegerType).Width()
}

// A storedType is a type in a storage class, which decides what its narrow numbers need.
type storedType struct {
	typ     ir.Type
	storage StorageClass
}

// addType adds what a type needs, except for the parts that have been seen. It returns a part of which that is not known,
// or nil.
func (r *requirements) addType(t storedType, seen map[storedType]bool) (unknown ir.Type) {
	// A chain of identified structures may be longer than the stack is deep.
	type step struct {
		storedType
		partsDone bool
	}
	for stack := []step{{storedType: t}}; len(stack) > 0; {
		s := stack[len(stack)-1]
		switch stack = stack[:len(stack)-1]; {
		case s.partsDone:
			r.addWhole(s.storedType)
		case isExtensionType(s.typ):
			return s.typ
		case !seen[s.storedType]:
			seen[s.storedType] = true
			stack = append(stack, step{s.storedType, true})
			switch t := s.typ.(type) {
			case *PointerType:
				s.storage = t.storage
			case *ImageType:
				r.addLists(t.info.Dim.Availability())
				r.addLists(t.info.Format.Availability())
			}
			for _, part := range slices.Backward(partsOf(s.typ)) {
				stack = append(stack, step{storedType: storedType{part, s.storage}})
			}
		}
	}
	return nil
}

func partsOf(t ir.Type) []ir.Type {
	switch t := t.(type) {
	case *StructType:
		return t.Members()
	case *PointerType:
		return []ir.Type{t.pointee}
	case *MatrixType:
		return []ir.Type{t.column}
	case *SampledImageType:
		return []ir.Type{t.image}
	case interface{ Elem() ir.Type }:
		return []ir.Type{t.Elem()}
	}
	return nil
}

// addWhole adds what a type needs beyond what its parts do.
func (r *requirements) addWhole(s storedType) {
	switch t := s.typ.(type) {
	case *ir.IntegerType, *ir.FloatType:
		r.addScalar(s)
	case *ir.VectorType:
		if ir.NumElements(t) > 4 {
			r.capability(CapabilityVector16)
		}
	case *PointerType:
		r.addLists(t.storage.Availability())
	case *RuntimeArrayType:
		r.capability(CapabilityShader)
	case *MatrixType:
		r.capability(CapabilityMatrix)
	case *CooperativeMatrixType:
		r.extension(ExtensionSPVKHRCooperativeMatrix)
		r.capability(CapabilityCooperativeMatrixKHR)
	case *TensorArmType:
		r.extension(ExtensionSPVARMTensors)
		r.capability(CapabilityTensorsARM)
	}
}

// narrowStorage lists the capabilities that admit narrow numbers to an interface, where no arithmetic is done on them.
var narrowStorage = [...]struct {
	storage    StorageClass
	width      int
	capability Capability
}{
	{StorageClassPushConstant, 8, CapabilityStoragePushConstant8},
	{StorageClassPushConstant, 16, CapabilityStoragePushConstant16},
	{StorageClassStorageBuffer, 8, CapabilityStorageBuffer8BitAccess},
	{StorageClassStorageBuffer, 16, CapabilityStorageBuffer16BitAccess},
	{StorageClassUniform, 8, CapabilityUniformAndStorageBuffer8BitAccess},
	{StorageClassUniform, 16, CapabilityStorageUniform16},
	{StorageClassInput, 16, CapabilityStorageInputOutput16},
	{StorageClassOutput, 16, CapabilityStorageInputOutput16},
}

func (r *requirements) addScalar(s storedType) {
	width, isFloat, isBFloat := scalarWidth(s.typ), ir.Is[*ir.FloatType](s.typ), ir.IsFloat(s.typ, ir.BF16)
	if isBFloat {
		r.extension(ExtensionSPVKHRBfloat16)
	}
	for _, narrow := range narrowStorage {
		if narrow.storage == s.storage && narrow.width == width {
			if r.capability(narrow.capability); width == 8 {
				r.extension(ExtensionSPVKHR8bitStorage)
			} else {
				r.extension(ExtensionSPVKHR16bitStorage)
			}
			return
		}
	}
	switch {
	case isBFloat:
		r.capability(CapabilityBFloat16TypeKHR)
	case isFloat && width == 16:
		r.capability(CapabilityFloat16)
	case isFloat && width == 64:
		r.capability(CapabilityFloat64)
	case width == 8:
		r.capability(CapabilityInt8)
	case width == 16:
		r.capability(CapabilityInt16)
	case width == 64:
		r.capability(CapabilityInt64)
	}
}

// withImplied returns a list of capabilities, followed by those that they imply.
func withImplied(capabilities []Capability) []Capability {
	all := slices.Clone(capabilities)
	for _, c := range capabilities {
		for pending := c.implies(); len(pending) > 0; pending = slices.Concat(pending[1:], pending[0].implies()) {
			all = appendNew(all, pending[0])
		}
	}
	return all
}

func appendNew[T comparable](list []T, x T) []T {
	if slices.Contains(list, x) {
		return list
	}
	return append(list, x)
}

// coreExtensions lists, by version, the extensions that became part of it.
var coreExtensions = [latestVersion + 1][]Extension{
	VersionV1_3: {
		ExtensionSPVKHR16bitStorage, ExtensionSPVKHRDeviceGroup, ExtensionSPVKHRMultiview,
		ExtensionSPVKHRShaderDrawParameters, ExtensionSPVKHRStorageBufferStorageClass, ExtensionSPVKHRVariablePointers,
	},
	VersionV1_4: {
		ExtensionSPVGOOGLEDecorateString, ExtensionSPVGOOGLEHlslFunctionality1, ExtensionSPVKHRFloatControls,
		ExtensionSPVKHRNoIntegerWrapDecoration,
	},
	VersionV1_5: {
		ExtensionSPVEXTDescriptorIndexing, ExtensionSPVEXTPhysicalStorageBuffer, ExtensionSPVEXTShaderViewportIndexLayer,
		ExtensionSPVKHR8bitStorage, ExtensionSPVKHRPhysicalStorageBuffer, ExtensionSPVKHRVulkanMemoryModel,
	},
	VersionV1_6: {
		ExtensionSPVEXTDemoteToHelperInvocation, ExtensionSPVKHRIntegerDotProduct, ExtensionSPVKHRNonSemanticInfo,
		ExtensionSPVKHRTerminateInvocation,
	},
}

// A target is all that an environment offers, by name or by implication.
type target struct {
	declared     *VCEAttr
	extensions   []Extension
	capabilities []Capability
}

// targetOf returns the environment of the closest symbol table around op that has one, or nil.
func targetOf(op *ir.Operation) *target {
	for ; op != nil; op = op.Parent() {
		if env, ok := op.Attr(TargetEnvName).(*TargetEnvAttr); ok && op.Has(ir.SymbolTableTrait) {
			vce := env.env.VCE
			extensions := append(slices.Concat(coreExtensions[:vce.version+1]...), vce.extensions...)
			return &target{vce, extensions, withImplied(vce.capabilities)}
		}
	}
	return nil
}

// firstOffered returns the first of the choices that is offered.
func firstOffered[T comparable](choices, offered []T) (choice T, ok bool) {
	for _, c := range choices {
		if slices.Contains(offered, c) {
			return c, true
		}
	}
	return choice, false
}
