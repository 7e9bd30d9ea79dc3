package asm

import (
	"strings"
	"unsafe"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// ParseOptions steers [Parse]. The zero value gives MLIR's defaults.
type ParseOptions struct {
	// NoImplicitModule makes the one top-level operation the root, whatever it is. Otherwise the top-level operations are put
	// in a builtin.module, unless they are exactly one of those.
	NoImplicitModule bool
	// NoVerify returns the operation without verifying it.
	NoVerify bool
	// ExternalResources, if not nil, receives the external resources of the file's trailer.
	ExternalResources *[]ExternalResource
	// Advice, if not nil, says what to do about an operation of an unknown dialect. Unless empty, that is a note of the error.
	Advice func(opName string) string
}

// Parse reads and verifies MLIR text. The locations of the result refer to source. Errors are [ir.Diagnostic] values.
func Parse(ctx *ir.Context, source *ir.Source, opts ParseOptions) (*ir.Operation, error) {
	start := ctx.FileLoc(source.Name(), 0, 0).Loc()
	if uint64(len(source.Data())) > ir.MaxSourceSize {
		return nil, ir.Errorf(start, "the input is larger than the limit of 4 GiB")
	}
	p := newParser(ctx, source, newFileState())
	p.file.advice = opts.Advice
	body := p.builder.NewBlock()
	if err := try(func() { p.topLevel(body) }); err != nil {
		return nil, err
	}
	root, err := wellformed.Root(p.builder, body, start, opts.NoImplicitModule)
	if err == nil && !opts.NoVerify {
		err = ir.Verify(root)
	}
	if err != nil {
		return nil, err
	}
	if opts.ExternalResources != nil {
		*opts.ExternalResources = p.file.external
	}
	return root, nil
}

// newParser returns a parser that has no current token until seek is called.
func newParser(ctx *ir.Context, source *ir.Source, file *fileState) *Parser {
	installStringer(ctx)
	p := &Parser{ctx: ctx, file: file}
	p.arena, p.builder = ir.NewArena(ctx), ir.NewBuilder(ctx)
	p.restart(source)
	return p
}

// restart makes p forget all but its storage, and turn to another text of its file.
func (p *Parser) restart(source *ir.Source) {
	data, arena, builder := source.Data(), p.arena, p.builder
	*p = Parser{ctx: p.ctx, source: source, src: unsafe.String(unsafe.SliceData(data), len(data)), file: p.file}
	p.arena, p.builder, p.defaultDialect = arena, builder, "builtin"
	p.attrAliases.aliasStore, p.typeAliases.aliasStore = &p.file.attrAliases, &p.file.typeAliases
	p.maxDepth = int(p.ctx.Limits.Of(ir.LimitNesting))
}

func (p *Parser) topLevel(body *ir.Block) {
	p.seek(len(p.src) - len(strings.TrimPrefix(p.src, "\uFEFF")))
	scope := p.openScope()
	for p.tok != EOF {
		switch p.tok {
		case HashIdent, BangIdent:
			p.aliasDefinition()
		case metadataBegin:
			p.fileMetadata()
		default:
			if body.First() == nil {
				p.speculate()
			}
			if !p.adoptChunk(body) {
				p.operations(body, false)
			}
		}
	}
	p.checkForwardValues()
	p.resolveLocations()
	p.closeScope(scope)
}
