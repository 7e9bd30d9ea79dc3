package lir

// Linkage says how the linker treats a global.
type Linkage uint8

// The linkages.
const (
	External Linkage = iota
	AvailableExternally
	LinkOnce
	LinkOnceODR
	Weak
	WeakODR
	Appending
	Internal
	Private
	ExternWeak
	Common
)

var linkageKeywords = [...]string{
	External:            "external",
	AvailableExternally: "available_externally",
	LinkOnce:            "linkonce",
	LinkOnceODR:         "linkonce_odr",
	Weak:                "weak",
	WeakODR:             "weak_odr",
	Appending:           "appending",
	Internal:            "internal",
	Private:             "private",
	ExternWeak:          "extern_weak",
	Common:              "common",
}

// String returns the keyword in text, or "" if there is none.
func (l Linkage) String() string { return keyword(linkageKeywords[:], int(l)) }

// IsLocal reports whether the global is invisible outside its module.
func (l Linkage) IsLocal() bool { return l == Internal || l == Private }

// Visibility says which shared objects see a global.
type Visibility uint8

// The visibilities.
const (
	DefaultVisibility Visibility = iota
	Hidden
	Protected
)

var visibilityKeywords = [...]string{
	DefaultVisibility: "",
	Hidden:            "hidden",
	Protected:         "protected",
}

// String returns the keyword in text, or "" if there is none.
func (v Visibility) String() string { return keyword(visibilityKeywords[:], int(v)) }

// DLLStorage is the DLL storage class of a global.
type DLLStorage uint8

// The storage classes.
const (
	DefaultStorage DLLStorage = iota
	DLLImport
	DLLExport
)

var storageKeywords = [...]string{
	DefaultStorage: "",
	DLLImport:      "dllimport",
	DLLExport:      "dllexport",
}

// String returns the keyword in text, or "" if there is none.
func (s DLLStorage) String() string { return keyword(storageKeywords[:], int(s)) }

// ThreadLocal is the thread-local storage model of a global.
type ThreadLocal uint8

// The models.
const (
	NotThreadLocal ThreadLocal = iota
	GeneralDynamic
	LocalDynamic
	InitialExec
	LocalExec
)

var threadLocalKeywords = [...]string{
	NotThreadLocal: "",
	GeneralDynamic: "thread_local",
	LocalDynamic:   "thread_local(localdynamic)",
	InitialExec:    "thread_local(initialexec)",
	LocalExec:      "thread_local(localexec)",
}

// String returns the keyword in text, or "" if there is none.
func (t ThreadLocal) String() string { return keyword(threadLocalKeywords[:], int(t)) }

// UnnamedAddr says where the address of a global does not matter.
type UnnamedAddr uint8

// The choices.
const (
	SignificantAddr UnnamedAddr = iota
	LocalUnnamedAddr
	GlobalUnnamedAddr
)

var unnamedAddrKeywords = [...]string{
	SignificantAddr:   "",
	LocalUnnamedAddr:  "local_unnamed_addr",
	GlobalUnnamedAddr: "unnamed_addr",
}

// String returns the keyword in text, or "" if there is none.
func (u UnnamedAddr) String() string { return keyword(unnamedAddrKeywords[:], int(u)) }

// ComdatSelection says how the linker chooses among comdats of one name.
type ComdatSelection uint8

// The selection kinds.
const (
	SelectAny ComdatSelection = iota
	SelectExactMatch
	SelectLargest
	SelectNoDeduplicate
	SelectSameSize
)

var selectionKeywords = [...]string{
	SelectAny:           "any",
	SelectExactMatch:    "exactmatch",
	SelectLargest:       "largest",
	SelectNoDeduplicate: "nodeduplicate",
	SelectSameSize:      "samesize",
}

// String returns the keyword in text, or "" if there is none.
func (s ComdatSelection) String() string { return keyword(selectionKeywords[:], int(s)) }

// CodeModel is the code model of a variable.
type CodeModel uint8

// The code models.
const (
	DefaultCodeModel CodeModel = iota
	TinyCodeModel
	SmallCodeModel
	KernelCodeModel
	MediumCodeModel
	LargeCodeModel
)

var codeModelKeywords = [...]string{
	DefaultCodeModel: "",
	TinyCodeModel:    "tiny",
	SmallCodeModel:   "small",
	KernelCodeModel:  "kernel",
	MediumCodeModel:  "medium",
	LargeCodeModel:   "large",
}

// String returns the keyword in text, or "" if there is none.
func (c CodeModel) String() string { return keyword(codeModelKeywords[:], int(c)) }

// CallingConv is a calling convention, by LLVM's number; zero is C's.
type CallingConv uint16

// The conventions of GPU kernels.
const (
	PTXKernel    CallingConv = 71
	SPIRKernel   CallingConv = 76
	AMDGPUKernel CallingConv = 91
)

var callingConvKeywords = [...]string{
	0:   "ccc",
	8:   "fastcc",
	9:   "coldcc",
	10:  "ghccc",
	13:  "anyregcc",
	14:  "preserve_mostcc",
	15:  "preserve_allcc",
	16:  "swiftcc",
	17:  "cxx_fast_tlscc",
	18:  "tailcc",
	19:  "cfguard_checkcc",
	20:  "swifttailcc",
	21:  "preserve_nonecc",
	64:  "x86_stdcallcc",
	65:  "x86_fastcallcc",
	66:  "arm_apcscc",
	67:  "arm_aapcscc",
	68:  "arm_aapcs_vfpcc",
	69:  "msp430_intrcc",
	70:  "x86_thiscallcc",
	71:  "ptx_kernel",
	72:  "ptx_device",
	75:  "spir_func",
	76:  "spir_kernel",
	77:  "intel_ocl_bicc",
	78:  "x86_64_sysvcc",
	79:  "win64cc",
	80:  "x86_vectorcallcc",
	81:  "hhvmcc",
	82:  "hhvm_ccc",
	83:  "x86_intrcc",
	84:  "avr_intrcc",
	85:  "avr_signalcc",
	87:  "amdgpu_vs",
	88:  "amdgpu_gs",
	89:  "amdgpu_ps",
	90:  "amdgpu_cs",
	91:  "amdgpu_kernel",
	92:  "x86_regcallcc",
	93:  "amdgpu_hs",
	95:  "amdgpu_ls",
	96:  "amdgpu_es",
	97:  "aarch64_vector_pcs",
	98:  "aarch64_sve_vector_pcs",
	100: "amdgpu_gfx",
	102: "aarch64_sme_preservemost_from_x0",
	103: "aarch64_sme_preservemost_from_x2",
	104: "amdgpu_cs_chain",
	105: "amdgpu_cs_chain_preserve",
	106: "m68k_rtdcc",
	107: "graalcc",
	110: "riscv_vector_cc",
	111: "aarch64_sme_preservemost_from_x1",
	112: "riscv_vls_cc(32)",
	113: "riscv_vls_cc(64)",
	114: "riscv_vls_cc(128)",
	115: "riscv_vls_cc(256)",
	116: "riscv_vls_cc(512)",
	117: "riscv_vls_cc(1024)",
	118: "riscv_vls_cc(2048)",
	119: "riscv_vls_cc(4096)",
	120: "riscv_vls_cc(8192)",
	121: "riscv_vls_cc(16384)",
	122: "riscv_vls_cc(32768)",
	123: "riscv_vls_cc(65536)",
	124: "amdgpu_gfx_whole_wave",
	125: "cheriot_compartmentcallcc",
	126: "cheriot_compartmentcalleecc",
	127: "cheriot_librarycallcc",
}

// String returns the keyword in text, or "" if there is none.
func (c CallingConv) String() string { return keyword(callingConvKeywords[:], int(c)) }
