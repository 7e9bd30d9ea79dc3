package spirv

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// attrBase is embedded in each of the dialect's attributes that is not a record.
type attrBase struct{ ir.AttrBase }

// DialectName implements [ir.DialectElement].
func (*attrBase) DialectName() string { return dialectName }

// A VCEAttr is a version of SPIR-V with capabilities and extensions: what a module needs, or what a target offers.
type VCEAttr struct {
	attrBase
	version      Version
	capabilities []Capability
	extensions   []Extension
}

// NewVCEAttr returns #spirv.vce<version, [capabilities], [extensions]>. It does not retain the lists.
func NewVCEAttr(c *ir.Context, version Version, capabilities []Capability, extensions []Extension) *VCEAttr {
	key := make(ir.Key, 0, 64).Text("spirv.vce").Int(int64(version)).Int(int64(len(capabilities)))
	for _, capability := range capabilities {
		key = key.Int(int64(capability))
	}
	for _, extension := range extensions {
		key = key.Int(int64(extension))
	}
	return ir.Unique(c, key, func() *VCEAttr {
		return &VCEAttr{attrBase{}, version, slices.Clone(capabilities), slices.Clone(extensions)}
	})
}

// Version returns the version.
func (a *VCEAttr) Version() Version { return a.version }

// Capabilities returns the capabilities, which must not be changed.
func (a *VCEAttr) Capabilities() []Capability { return a.capabilities }

// Extensions returns the extensions, which must not be changed.
func (a *VCEAttr) Extensions() []Extension { return a.extensions }

// UnknownDeviceID is the [TargetEnv.DeviceID] of a target that names no device.
const UnknownDeviceID = math.MaxInt32

// A TargetEnv describes a device that runs SPIR-V.
type TargetEnv struct {
	VCE *VCEAttr
	// Limits is a #spirv.resource_limits.
	Limits     *ir.RecordAttr
	ClientAPI  ClientAPI
	Vendor     Vendor
	DeviceType DeviceType
	DeviceID   uint32
}

// A TargetEnvAttr holds a [TargetEnv].
type TargetEnvAttr struct {
	attrBase
	env TargetEnv
}

// NewTargetEnvAttr returns #spirv.target_env<...>. Neither env.VCE nor env.Limits may be nil.
func NewTargetEnvAttr(env TargetEnv) *TargetEnvAttr {
	key := make(ir.Key, 0, 64).Text("spirv.target_env").Element(env.VCE).Element(env.Limits).
		Int(int64(env.ClientAPI)).Int(int64(env.Vendor)).Int(int64(env.DeviceType)).Int(int64(env.DeviceID))
	return ir.Unique(env.VCE.Context(), key, func() *TargetEnvAttr { return &TargetEnvAttr{env: env} })
}

// Value returns the description.
func (a *TargetEnvAttr) Value() TargetEnv { return a.env }

// VisitParts implements [ir.Composite].
func (a *TargetEnvAttr) VisitParts(visit func(ir.Element)) {
	visit(a.env.VCE)
	visit(a.env.Limits)
}

// An InterfaceVarABI says where the variable that stands for an argument of an entry point is bound.
type InterfaceVarABI struct {
	DescriptorSet, Binding uint32
	// StorageClass counts only if HasStorageClass is set, as it is for a scalar argument.
	StorageClass    StorageClass
	HasStorageClass bool
}

// An InterfaceVarABIAttr holds an [InterfaceVarABI].
type InterfaceVarABIAttr struct {
	attrBase
	abi InterfaceVarABI
}

// NewInterfaceVarABIAttr returns #spirv.interface_var_abi<(set, binding), storage>.
func NewInterfaceVarABIAttr(c *ir.Context, abi InterfaceVarABI) *InterfaceVarABIAttr {
	key := make(ir.Key, 0, 48).Text("spirv.interface_var_abi").Int(int64(abi.DescriptorSet)).Int(int64(abi.Binding))
	if abi.HasStorageClass {
		key = key.Int(int64(abi.StorageClass))
	}
	return ir.Unique(c, key, func() *InterfaceVarABIAttr { return &InterfaceVarABIAttr{abi: abi} })
}

// Value returns the binding.
func (a *InterfaceVarABIAttr) Value() InterfaceVarABI { return a.abi }
