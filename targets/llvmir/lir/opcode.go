package lir

// Opcode says what an instruction or a constant expression does.
type Opcode uint8

// The opcodes: terminators, operators, casts, the rest, and debug records.
const (
	Ret Opcode = iota + 1
	Br
	Switch
	IndirectBr
	Invoke
	Resume
	Unreachable
	CleanupRet
	CatchRet
	CatchSwitch
	CallBr
	FNeg
	Add
	FAdd
	Sub
	FSub
	Mul
	FMul
	UDiv
	SDiv
	FDiv
	URem
	SRem
	FRem
	Shl
	LShr
	AShr
	And
	Or
	Xor
	Trunc
	ZExt
	SExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	FPTrunc
	FPExt
	PtrToInt
	PtrToAddr
	IntToPtr
	BitCast
	AddrSpaceCast
	Alloca
	Load
	Store
	GetElementPtr
	Fence
	CmpXchg
	AtomicRMW
	CleanupPad
	CatchPad
	ICmp
	FCmp
	Phi
	Call
	Select
	VAArg
	ExtractElement
	InsertElement
	ShuffleVector
	ExtractValue
	InsertValue
	LandingPad
	Freeze
	DbgValue
	DbgDeclare
	DbgDeclareValue
	DbgAssign
	DbgLabel
)

var opcodeKeywords = [...]string{
	Ret:             "ret",
	Br:              "br",
	Switch:          "switch",
	IndirectBr:      "indirectbr",
	Invoke:          "invoke",
	Resume:          "resume",
	Unreachable:     "unreachable",
	CleanupRet:      "cleanupret",
	CatchRet:        "catchret",
	CatchSwitch:     "catchswitch",
	CallBr:          "callbr",
	FNeg:            "fneg",
	Add:             "add",
	FAdd:            "fadd",
	Sub:             "sub",
	FSub:            "fsub",
	Mul:             "mul",
	FMul:            "fmul",
	UDiv:            "udiv",
	SDiv:            "sdiv",
	FDiv:            "fdiv",
	URem:            "urem",
	SRem:            "srem",
	FRem:            "frem",
	Shl:             "shl",
	LShr:            "lshr",
	AShr:            "ashr",
	And:             "and",
	Or:              "or",
	Xor:             "xor",
	Trunc:           "trunc",
	ZExt:            "zext",
	SExt:            "sext",
	FPToUI:          "fptoui",
	FPToSI:          "fptosi",
	UIToFP:          "uitofp",
	SIToFP:          "sitofp",
	FPTrunc:         "fptrunc",
	FPExt:           "fpext",
	PtrToInt:        "ptrtoint",
	PtrToAddr:       "ptrtoaddr",
	IntToPtr:        "inttoptr",
	BitCast:         "bitcast",
	AddrSpaceCast:   "addrspacecast",
	Alloca:          "alloca",
	Load:            "load",
	Store:           "store",
	GetElementPtr:   "getelementptr",
	Fence:           "fence",
	CmpXchg:         "cmpxchg",
	AtomicRMW:       "atomicrmw",
	CleanupPad:      "cleanuppad",
	CatchPad:        "catchpad",
	ICmp:            "icmp",
	FCmp:            "fcmp",
	Phi:             "phi",
	Call:            "call",
	Select:          "select",
	VAArg:           "va_arg",
	ExtractElement:  "extractelement",
	InsertElement:   "insertelement",
	ShuffleVector:   "shufflevector",
	ExtractValue:    "extractvalue",
	InsertValue:     "insertvalue",
	LandingPad:      "landingpad",
	Freeze:          "freeze",
	DbgValue:        "#dbg_value",
	DbgDeclare:      "#dbg_declare",
	DbgDeclareValue: "#dbg_declare_value",
	DbgAssign:       "#dbg_assign",
	DbgLabel:        "#dbg_label",
}

// String returns the keyword in text, or "" if there is none.
func (o Opcode) String() string { return keyword(opcodeKeywords[:], int(o)) }

// IsTerminator reports whether the instruction ends a block.
func (o Opcode) IsTerminator() bool { return o >= Ret && o <= CallBr }

// IsBinary reports whether o is an arithmetic or bitwise operator of two operands.
func (o Opcode) IsBinary() bool { return o >= Add && o <= Xor }

// IsCast reports whether o converts its operand to another type.
func (o Opcode) IsCast() bool { return o >= Trunc && o <= AddrSpaceCast }

// IsDebugRecord reports whether o is a debug record rather than an instruction.
func (o Opcode) IsDebugRecord() bool { return o >= DbgValue }

func keyword(keywords []string, i int) string {
	if i < len(keywords) {
		return keywords[i]
	}
	return ""
}

// Predicate is the condition of a comparison. A float predicate is a set of
// outcomes: 1 is equal, 2 greater, 4 less and 8 unordered.
type Predicate uint8

// The predicates, with LLVM's numbers.
const (
	FloatFalse Predicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUNO
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatTrue
	IntEQ Predicate = iota + 16
	IntNE
	IntUGT
	IntUGE
	IntULT
	IntULE
	IntSGT
	IntSGE
	IntSLT
	IntSLE
)

var predicateKeywords = [...]string{
	FloatFalse: "false",
	FloatOEQ:   "oeq",
	FloatOGT:   "ogt",
	FloatOGE:   "oge",
	FloatOLT:   "olt",
	FloatOLE:   "ole",
	FloatONE:   "one",
	FloatORD:   "ord",
	FloatUNO:   "uno",
	FloatUEQ:   "ueq",
	FloatUGT:   "ugt",
	FloatUGE:   "uge",
	FloatULT:   "ult",
	FloatULE:   "ule",
	FloatUNE:   "une",
	FloatTrue:  "true",
	IntEQ:      "eq",
	IntNE:      "ne",
	IntUGT:     "ugt",
	IntUGE:     "uge",
	IntULT:     "ult",
	IntULE:     "ule",
	IntSGT:     "sgt",
	IntSGE:     "sge",
	IntSLT:     "slt",
	IntSLE:     "sle",
}

// String returns the keyword in text, or "" if there is none.
func (p Predicate) String() string { return keyword(predicateKeywords[:], int(p)) }

// Ordering is the memory ordering of an atomic instruction.
type Ordering uint8

// The orderings, with LLVM's numbers.
const (
	NotAtomic Ordering = iota
	Unordered
	Monotonic
	Acquire Ordering = iota + 1
	Release
	AcqRel
	SeqCst
)

var orderingKeywords = [...]string{
	NotAtomic: "",
	Unordered: "unordered",
	Monotonic: "monotonic",
	Acquire:   "acquire",
	Release:   "release",
	AcqRel:    "acq_rel",
	SeqCst:    "seq_cst",
}

// String returns the keyword in text, or "" if there is none.
func (o Ordering) String() string { return keyword(orderingKeywords[:], int(o)) }

// RMWOp is the operation of an atomicrmw.
type RMWOp uint8

// The operations, with LLVM's numbers.
const (
	RMWXchg RMWOp = iota
	RMWAdd
	RMWSub
	RMWAnd
	RMWNand
	RMWOr
	RMWXor
	RMWMax
	RMWMin
	RMWUMax
	RMWUMin
	RMWFAdd
	RMWFSub
	RMWFMax
	RMWFMin
	RMWFMaximum
	RMWFMinimum
	RMWUIncWrap
	RMWUDecWrap
	RMWUSubCond
	RMWUSubSat
)

var rmwOpKeywords = [...]string{
	RMWXchg:     "xchg",
	RMWAdd:      "add",
	RMWSub:      "sub",
	RMWAnd:      "and",
	RMWNand:     "nand",
	RMWOr:       "or",
	RMWXor:      "xor",
	RMWMax:      "max",
	RMWMin:      "min",
	RMWUMax:     "umax",
	RMWUMin:     "umin",
	RMWFAdd:     "fadd",
	RMWFSub:     "fsub",
	RMWFMax:     "fmax",
	RMWFMin:     "fmin",
	RMWFMaximum: "fmaximum",
	RMWFMinimum: "fminimum",
	RMWUIncWrap: "uinc_wrap",
	RMWUDecWrap: "udec_wrap",
	RMWUSubCond: "usub_cond",
	RMWUSubSat:  "usub_sat",
}

// String returns the keyword in text, or "" if there is none.
func (r RMWOp) String() string { return keyword(rmwOpKeywords[:], int(r)) }

// TailKind says whether a call is a tail call.
type TailKind uint8

// The kinds, with LLVM's numbers.
const (
	TailUnspecified TailKind = iota
	Tail
	MustTail
	NoTail
)

var tailKindKeywords = [...]string{
	TailUnspecified: "",
	Tail:            "tail",
	MustTail:        "musttail",
	NoTail:          "notail",
}

// String returns the keyword in text, or "" if there is none.
func (t TailKind) String() string { return keyword(tailKindKeywords[:], int(t)) }
