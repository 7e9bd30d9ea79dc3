package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

func parseAttr(p *asm.Parser, mnemonic string, t ir.Type) ir.Attribute {
	var parse func(*asm.Parser) ir.Attribute
	switch mnemonic {
	case "vce":
		parse = parseVCE
	case "target_env":
		parse = parseTargetEnv
	case "interface_var_abi":
		parse = parseInterfaceVarABI
	default:
		return nil
	}
	if t != nil {
		p.Errorf(p.Pos(), "#spirv.%s cannot have a type", mnemonic)
	}
	p.Expect(asm.Less)
	a := parse(p)
	p.Expect(asm.Greater)
	return a
}

// parseAttrOfKind reads an attribute that must be an A. t is the type to give to a number, or nil.
func parseAttrOfKind[A ir.Attribute](p *asm.Parser, t ir.Type, what string) A {
	pos, read := p.Pos(), p.AttrOfType(t)
	a, ok := read.(A)
	if !ok {
		p.Errorf(pos, "expected %s, but found %s", what, read)
	}
	return a
}

func parseVCE(p *asm.Parser) ir.Attribute {
	version := parseKeyword[Version](p)
	return NewVCEAttr(p.Context(), version, parseNextKeywords[Capability](p), parseNextKeywords[Extension](p))
}

// parseNextKeywords reads a comma and a list of cases in square brackets.
func parseNextKeywords[E enum](p *asm.Parser) (list []E) {
	p.Expect(asm.Comma)
	p.Bracketed(asm.LSquare, func() { list = append(list, parseKeyword[E](p)) })
	return list
}

func parseTargetEnv(p *asm.Parser) ir.Attribute {
	env := TargetEnv{
		ClientAPI: ClientAPIUnknown, Vendor: VendorUnknown, DeviceType: DeviceTypeUnknown, DeviceID: UnknownDeviceID,
	}
	env.VCE = parseAttrOfKind[*VCEAttr](p, nil, "#spirv.vce")
	p.Expect(asm.Comma)
	if p.AcceptKeyword("api") {
		p.Expect(asm.Equal)
		env.ClientAPI = parseKeyword[ClientAPI](p)
		p.Expect(asm.Comma)
	}
	if p.Token() == asm.BareIdent {
		env.Vendor = parseKeyword[Vendor](p)
		if p.Accept(asm.Colon) {
			env.DeviceType = parseKeyword[DeviceType](p)
			if p.Accept(asm.Colon) {
				env.DeviceID = uint32(p.Int(32))
			}
		}
		p.Expect(asm.Comma)
	}
	pos, limits := p.Pos(), p.Attr()
	if !isRecord(limits, "resource_limits") {
		p.Errorf(pos, "expected #spirv.resource_limits, but found %s", limits)
	}
	env.Limits = limits.(*ir.RecordAttr)
	return NewTargetEnvAttr(env)
}

// isRecord reports whether a, which may be nil, is the dialect's record with a mnemonic.
func isRecord(a ir.Attribute, mnemonic string) bool {
	r, ok := a.(*ir.RecordAttr)
	return ok && r.Def().Dialect == dialectName && r.Def().Mnemonic == mnemonic
}

func parseInterfaceVarABI(p *asm.Parser) ir.Attribute {
	var abi InterfaceVarABI
	p.Expect(asm.LParen)
	abi.DescriptorSet = uint32(p.Int(32))
	p.Expect(asm.Comma)
	abi.Binding = uint32(p.Int(32))
	p.Expect(asm.RParen)
	if p.Accept(asm.Comma) {
		abi.StorageClass, abi.HasStorageClass = parseKeyword[StorageClass](p), true
	}
	return NewInterfaceVarABIAttr(p.Context(), abi)
}

func printElement(p *asm.Printer, e ir.Element) bool {
	switch e := e.(type) {
	case *VCEAttr:
		printVCE(p, e)
	case *TargetEnvAttr:
		printTargetEnv(p, e.env)
	case *InterfaceVarABIAttr:
		printInterfaceVarABI(p, e.abi)
	case ir.Type:
		return printType(p, e)
	default:
		return false
	}
	return true
}

func printVCE(p *asm.Printer, a *VCEAttr) {
	p.Text("vce<")
	p.Text(a.version.String())
	printNextKeywords(p, a.capabilities)
	printNextKeywords(p, a.extensions)
	p.Byte('>')
}

func printNextKeywords[E enum](p *asm.Printer, list []E) {
	p.Text(", [")
	for i, e := range list {
		printComma(p, i)
		p.Text(e.String())
	}
	p.Byte(']')
}

func printTargetEnv(p *asm.Printer, env TargetEnv) {
	p.Text("target_env<#spirv.")
	printVCE(p, env.VCE)
	if env.ClientAPI != ClientAPIUnknown {
		p.Text(", api=")
		p.Text(env.ClientAPI.String())
	}
	if env.Vendor != VendorUnknown {
		printNextKeyword(p, env.Vendor)
		if env.DeviceType != DeviceTypeUnknown {
			p.Byte(':')
			p.Text(env.DeviceType.String())
			if env.DeviceID != UnknownDeviceID {
				p.Byte(':')
				p.Uint(uint64(env.DeviceID))
			}
		}
	}
	p.Text(", ")
	p.Attr(env.Limits)
	p.Byte('>')
}

func printInterfaceVarABI(p *asm.Printer, abi InterfaceVarABI) {
	p.Text("interface_var_abi<(")
	p.Uint(uint64(abi.DescriptorSet))
	p.Text(", ")
	p.Uint(uint64(abi.Binding))
	p.Byte(')')
	if abi.HasStorageClass {
		printNextKeyword(p, abi.StorageClass)
	}
	p.Byte('>')
}
