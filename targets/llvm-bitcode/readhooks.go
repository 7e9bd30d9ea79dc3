package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

type (
	attrTables       struct{}
	moduleMetadata   struct{}
	functionMetadata struct{}
)

func (d *decoder) attrGroupBlock()    { d.in.Skip() }
func (d *decoder) attrListBlock()     { d.in.Skip() }
func (d *decoder) metadataKindBlock() { d.in.Skip() }
func (d *decoder) metadataBlock()     { d.in.Skip() } // of the module, or of d.fn
func (d *decoder) attachmentBlock()   { d.in.Skip() }

// attrList returns list id, counting from one; callers do not change its Params. An old byval, sret or inalloca has a nil Type.
func (d *decoder) attrList(id uint64) lir.AttrList { return lir.AttrList{} }

// finishModuleMetadata is called once, after the module's block and before any body.
func (d *decoder) finishModuleMetadata() {}

// beginBodyMetadata and endBodyMetadata are called around each body; a decoder reads many.
func (d *decoder) beginBodyMetadata() {}
func (d *decoder) endBodyMetadata()   {}

// finishMetadata is called once, on one goroutine, after all bodies.
func (d *decoder) finishMetadata() {}

// metadataOperand returns metadata id, counting from zero, as the operand of a call.
func (d *decoder) metadataOperand(id uint64) lir.Value { return d.ctx.MetadataValue(d.ctx.Tuple()) }

// debugRecordOrLocation reads the current record of a body: funcLocation, funcSameLocation or a funcDbg*.
func (d *decoder) debugRecordOrLocation() {}
