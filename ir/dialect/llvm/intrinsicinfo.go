package llvm

// An Intrinsic says how an operation maps to a call of one of LLVM's intrinsic functions.
type Intrinsic struct {
	// Name is the function's name, without the suffixes that overloading adds.
	Name string
	// Regular says that the fields here tell all: the arguments are the operands, less any bundles, with the Immediates
	// among them. The other operations need code of their own.
	Regular bool
	// NumResults is the number of the function's results. If there are several, the operation has them in one struct.
	NumResults int
	// OverloadedResults and OverloadedOperands list the results and the arguments whose types are in the function's name.
	// The positions of arguments count the Immediates.
	OverloadedResults, OverloadedOperands []int
	// Immediates lists the arguments that the operation holds as attributes.
	Immediates []Immediate
	// These say whether the operation has the attributes fastmathFlags; alias_scopes, noalias_scopes and tbaa;
	// access_groups; arg_attrs and res_attrs; and operand bundles.
	Fastmath, AliasAnalysis, AccessGroups, ArgAttrs, OpBundles bool
	// Range says that the attribute range, if the operation has it, bounds the result.
	Range bool
}

// An Immediate is a constant argument of an intrinsic.
type Immediate struct {
	// Position is its place among the arguments.
	Position int
	// Attr and Slot are the name and the slot of the attribute that holds it.
	Attr string
	Slot int
}
