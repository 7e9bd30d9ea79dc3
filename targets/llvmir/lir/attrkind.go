package lir

// AttrKind names an attribute that LLVM knows. The order is LLVM's, in which a
// set is sorted and printed.
type AttrKind uint8

// The kinds of attribute. From AttrByRef they take a type, from AttrAlignment an
// integer, and from AttrRange ranges. AttrString is any "key"="value" pair.
const (
	AttrAllocAlign AttrKind = iota + 1
	AttrAllocatedPointer
	AttrAlwaysInline
	AttrBuiltin
	AttrCold
	AttrConvergent
	AttrCoroDestroyOnlyWhenComplete
	AttrCoroElideSafe
	AttrDeadOnReturn
	AttrDeadOnUnwind
	AttrDisableSanitizerInstrumentation
	AttrFnRetThunkExtern
	AttrHot
	AttrHybridPatchable
	AttrImmArg
	AttrInReg
	AttrInlineHint
	AttrJumpTable
	AttrMinSize
	AttrMustProgress
	AttrNaked
	AttrNest
	AttrNoAlias
	AttrNoBuiltin
	AttrNoCallback
	AttrNoCfCheck
	AttrNoCreateUndefOrPoison
	AttrNoDivergenceSource
	AttrNoDuplicate
	AttrNoExt
	AttrNoFree
	AttrNoImplicitFloat
	AttrNoInline
	AttrNoMerge
	AttrNoProfile
	AttrNoRecurse
	AttrNoRedZone
	AttrNoReturn
	AttrNoSanitizeBounds
	AttrNoSanitizeCoverage
	AttrNoSync
	AttrNoUndef
	AttrNoUnwind
	AttrNonLazyBind
	AttrNonNull
	AttrNullPointerIsValid
	AttrOptForFuzzing
	AttrOptimizeForDebugging
	AttrOptimizeForSize
	AttrOptimizeNone
	AttrPresplitCoroutine
	AttrReadNone
	AttrReadOnly
	AttrReturned
	AttrReturnsTwice
	AttrSExt
	AttrSafeStack
	AttrSanitizeAddress
	AttrSanitizeAllocToken
	AttrSanitizeHWAddress
	AttrSanitizeMemTag
	AttrSanitizeMemory
	AttrSanitizeNumericalStability
	AttrSanitizeRealtime
	AttrSanitizeRealtimeBlocking
	AttrSanitizeThread
	AttrSanitizeType
	AttrShadowCallStack
	AttrSkipProfile
	AttrSpeculatable
	AttrSpeculativeLoadHardening
	AttrStackProtect
	AttrStackProtectReq
	AttrStackProtectStrong
	AttrStrictFP
	AttrSwiftAsync
	AttrSwiftError
	AttrSwiftSelf
	AttrWillReturn
	AttrWritable
	AttrWriteOnly
	AttrZExt
	AttrByRef
	AttrByVal
	AttrElementType
	AttrInAlloca
	AttrPreallocated
	AttrStructRet
	AttrAlignment
	AttrAllocKind
	AttrAllocSize
	AttrCaptures
	AttrDereferenceable
	AttrDereferenceableOrNull
	AttrMemory
	AttrNoFPClass
	AttrStackAlignment
	AttrUWTable
	AttrVScaleRange
	AttrRange
	AttrInitializes
	AttrString
)

var attrKeywords = [AttrString + 1]string{
	AttrAllocAlign:                      "allocalign",
	AttrAllocatedPointer:                "allocptr",
	AttrAlwaysInline:                    "alwaysinline",
	AttrBuiltin:                         "builtin",
	AttrCold:                            "cold",
	AttrConvergent:                      "convergent",
	AttrCoroDestroyOnlyWhenComplete:     "coro_only_destroy_when_complete",
	AttrCoroElideSafe:                   "coro_elide_safe",
	AttrDeadOnReturn:                    "dead_on_return",
	AttrDeadOnUnwind:                    "dead_on_unwind",
	AttrDisableSanitizerInstrumentation: "disable_sanitizer_instrumentation",
	AttrFnRetThunkExtern:                "fn_ret_thunk_extern",
	AttrHot:                             "hot",
	AttrHybridPatchable:                 "hybrid_patchable",
	AttrImmArg:                          "immarg",
	AttrInReg:                           "inreg",
	AttrInlineHint:                      "inlinehint",
	AttrJumpTable:                       "jumptable",
	AttrMinSize:                         "minsize",
	AttrMustProgress:                    "mustprogress",
	AttrNaked:                           "naked",
	AttrNest:                            "nest",
	AttrNoAlias:                         "noalias",
	AttrNoBuiltin:                       "nobuiltin",
	AttrNoCallback:                      "nocallback",
	AttrNoCfCheck:                       "nocf_check",
	AttrNoCreateUndefOrPoison:           "nocreateundeforpoison",
	AttrNoDivergenceSource:              "nodivergencesource",
	AttrNoDuplicate:                     "noduplicate",
	AttrNoExt:                           "noext",
	AttrNoFree:                          "nofree",
	AttrNoImplicitFloat:                 "noimplicitfloat",
	AttrNoInline:                        "noinline",
	AttrNoMerge:                         "nomerge",
	AttrNoProfile:                       "noprofile",
	AttrNoRecurse:                       "norecurse",
	AttrNoRedZone:                       "noredzone",
	AttrNoReturn:                        "noreturn",
	AttrNoSanitizeBounds:                "nosanitize_bounds",
	AttrNoSanitizeCoverage:              "nosanitize_coverage",
	AttrNoSync:                          "nosync",
	AttrNoUndef:                         "noundef",
	AttrNoUnwind:                        "nounwind",
	AttrNonLazyBind:                     "nonlazybind",
	AttrNonNull:                         "nonnull",
	AttrNullPointerIsValid:              "null_pointer_is_valid",
	AttrOptForFuzzing:                   "optforfuzzing",
	AttrOptimizeForDebugging:            "optdebug",
	AttrOptimizeForSize:                 "optsize",
	AttrOptimizeNone:                    "optnone",
	AttrPresplitCoroutine:               "presplitcoroutine",
	AttrReadNone:                        "readnone",
	AttrReadOnly:                        "readonly",
	AttrReturned:                        "returned",
	AttrReturnsTwice:                    "returns_twice",
	AttrSExt:                            "signext",
	AttrSafeStack:                       "safestack",
	AttrSanitizeAddress:                 "sanitize_address",
	AttrSanitizeAllocToken:              "sanitize_alloc_token",
	AttrSanitizeHWAddress:               "sanitize_hwaddress",
	AttrSanitizeMemTag:                  "sanitize_memtag",
	AttrSanitizeMemory:                  "sanitize_memory",
	AttrSanitizeNumericalStability:      "sanitize_numerical_stability",
	AttrSanitizeRealtime:                "sanitize_realtime",
	AttrSanitizeRealtimeBlocking:        "sanitize_realtime_blocking",
	AttrSanitizeThread:                  "sanitize_thread",
	AttrSanitizeType:                    "sanitize_type",
	AttrShadowCallStack:                 "shadowcallstack",
	AttrSkipProfile:                     "skipprofile",
	AttrSpeculatable:                    "speculatable",
	AttrSpeculativeLoadHardening:        "speculative_load_hardening",
	AttrStackProtect:                    "ssp",
	AttrStackProtectReq:                 "sspreq",
	AttrStackProtectStrong:              "sspstrong",
	AttrStrictFP:                        "strictfp",
	AttrSwiftAsync:                      "swiftasync",
	AttrSwiftError:                      "swifterror",
	AttrSwiftSelf:                       "swiftself",
	AttrWillReturn:                      "willreturn",
	AttrWritable:                        "writable",
	AttrWriteOnly:                       "writeonly",
	AttrZExt:                            "zeroext",
	AttrByRef:                           "byref",
	AttrByVal:                           "byval",
	AttrElementType:                     "elementtype",
	AttrInAlloca:                        "inalloca",
	AttrPreallocated:                    "preallocated",
	AttrStructRet:                       "sret",
	AttrAlignment:                       "align",
	AttrAllocKind:                       "allockind",
	AttrAllocSize:                       "allocsize",
	AttrCaptures:                        "captures",
	AttrDereferenceable:                 "dereferenceable",
	AttrDereferenceableOrNull:           "dereferenceable_or_null",
	AttrMemory:                          "memory",
	AttrNoFPClass:                       "nofpclass",
	AttrStackAlignment:                  "alignstack",
	AttrUWTable:                         "uwtable",
	AttrVScaleRange:                     "vscale_range",
	AttrRange:                           "range",
	AttrInitializes:                     "initializes",
}

// String returns the attribute's keyword.
func (k AttrKind) String() string { return attrKeywords[k] }

// AttrKindByName returns the attribute that has the given keyword.
func AttrKindByName(keyword string) (AttrKind, bool) {
	for k := AttrAllocAlign; k < AttrString; k++ {
		if attrKeywords[k] == keyword {
			return k, true
		}
	}
	return 0, false
}

// TakesType reports whether the attribute's argument is a type.
func (k AttrKind) TakesType() bool { return k >= AttrByRef && k < AttrAlignment }

// TakesInt reports whether the attribute's argument is encoded as an integer.
func (k AttrKind) TakesInt() bool { return k >= AttrAlignment && k < AttrRange }
