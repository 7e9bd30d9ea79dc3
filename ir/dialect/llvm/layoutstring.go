package llvm

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// verifyDataLayoutString checks the syntax of an LLVM data layout, such as "e-p:64:64-i64:64".
func verifyDataLayoutString(layout string) error {
	if layout == "" {
		return nil
	}
	for spec := range strings.SplitSeq(layout, "-") {
		if err := verifyLayoutSpec(spec); err != nil {
			return fmt.Errorf("%q: %w", spec, err)
		}
	}
	return nil
}

func verifyLayoutSpec(spec string) error {
	if spec == "" {
		return errors.New("a specification is empty")
	}
	rest := spec[1:]
	if spaces, ok := strings.CutPrefix(spec, "ni"); ok {
		if spaces, ok = strings.CutPrefix(spaces, ":"); !ok {
			return errors.New("expected ni:<address space>")
		}
		return verifyLayoutSizes(strings.Split(spaces, ":")...)
	}
	switch spec[0] {
	case 's': // obsolete, and ignored by LLVM
		return nil
	case 'e', 'E':
		return layoutForm(rest == "", "e or E alone")
	case 'm':
		return layoutForm(len(rest) == 2 && rest[0] == ':' && strings.Contains("elomxwa", rest[1:]), "m:<mangling mode>")
	case 'n':
		return verifyLayoutSizes(strings.Split(rest, ":")...)
	case 'P', 'A', 'G':
		_, err := layoutNumber(rest, 24)
		return err
	case 'S':
		_, err := layoutAlignment(rest, false)
		return err
	case 'F':
		if rest == "" || rest[0] != 'i' && rest[0] != 'n' {
			return errors.New("expected Fi<alignment> or Fn<alignment>")
		}
		_, err := layoutAlignment(rest[1:], false)
		return err
	case 'i', 'f', 'v', 'a':
		return verifyTypeSpec(spec[0], strings.Split(rest, ":"))
	case 'p':
		return verifyPointerSpec(strings.Split(rest, ":"))
	}
	return fmt.Errorf("unknown specifier '%c'", spec[0])
}

func layoutForm(holds bool, form string) error {
	if !holds {
		return fmt.Errorf("expected %s", form)
	}
	return nil
}

// verifyTypeSpec checks size:abi[:preferred] for integers, floats, vectors or aggregates.
func verifyTypeSpec(kind byte, fields []string) error {
	if len(fields) < 2 || len(fields) > 3 {
		return fmt.Errorf("expected %c<size>:<abi>[:<preferred>]", kind)
	}
	if kind == 'a' {
		if strings.Trim(fields[0], "0") != "" {
			return errors.New("an aggregate has no size")
		}
	} else if err := verifyLayoutSizes(fields[0]); err != nil {
		return err
	}
	if kind == 'i' && fields[0] == "8" && fields[1] != "8" {
		return errors.New("i8 must be aligned to 8 bits")
	}
	return verifyLayoutAlignments(fields[1:], kind == 'a')
}

// verifyPointerSpec checks [flags][space][(name)]:size:abi[:preferred[:index]].
func verifyPointerSpec(fields []string) error {
	if len(fields) < 3 || len(fields) > 5 {
		return errors.New("expected p[<address space>]:<size>:<abi>[:<preferred>[:<index size>]]")
	}
	space, name, named := strings.Cut(strings.TrimLeft(fields[0], "eu"), "(")
	if named && (len(name) < 2 || !strings.HasSuffix(name, ")")) {
		return errors.New("expected the name of the address space in parentheses")
	}
	if space != "" {
		if _, err := layoutNumber(space, 24); err != nil {
			return err
		}
	}
	if strings.Trim(space, "0") == "" && strings.IndexAny(fields[0], "eu") == 0 {
		return errors.New("pointers of address space 0 must be integral")
	}
	index := fields[1]
	if len(fields) == 5 {
		index, fields = fields[4], fields[:4]
	}
	if err := verifyLayoutSizes(fields[1], index); err != nil {
		return err
	}
	size, _ := layoutNumber(fields[1], 24)
	if indexSize, _ := layoutNumber(index, 24); indexSize > size {
		return errors.New("the index is wider than the pointer")
	}
	return verifyLayoutAlignments(fields[2:], false)
}

func layoutNumber(text string, width int) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, width)
	if err != nil {
		return 0, fmt.Errorf("%q is not a %d-bit integer", text, width)
	}
	return n, nil
}

func verifyLayoutSizes(fields ...string) error {
	for _, text := range fields {
		if n, err := layoutNumber(text, 24); err != nil || n == 0 {
			return fmt.Errorf("%q is not a positive 24-bit integer", text)
		}
	}
	return nil
}

func layoutAlignment(text string, allowZero bool) (uint64, error) {
	n, err := layoutNumber(text, 16)
	switch {
	case err != nil:
		return 0, err
	case n == 0 && allowZero:
		return 8, nil
	case n < 8 || bits.OnesCount64(n) != 1:
		return 0, fmt.Errorf("an alignment of %d bits is not a power of two bytes", n)
	}
	return n, nil
}

// verifyLayoutAlignments checks abi[:preferred].
func verifyLayoutAlignments(fields []string, allowZero bool) error {
	abi, err := layoutAlignment(fields[0], allowZero)
	if err != nil || len(fields) == 1 {
		return err
	}
	preferred, err := layoutAlignment(fields[1], false)
	if err == nil && preferred < abi {
		return errors.New("the preferred alignment is less than the ABI's")
	}
	return err
}
