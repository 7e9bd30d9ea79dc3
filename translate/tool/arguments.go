package tool

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// canonicalArguments rewrites args as NAME --flag=value ... -- input, since package cli stops at the first input and knows
// no optional values. It leaves out and reports the flags that are unknown, or lack or have a value against their arity.
// It also returns the flags that remain, each once.
func (c *command) canonicalArguments(args []string) (canonical []string, given []*option) {
	flags, inputs := []string{c.name}, []string{"--"}
	for len(args) > 0 {
		arg := args[0]
		if args = args[1:]; arg == "--" {
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			inputs = append(inputs, arg)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		if jobs, ok := strings.CutPrefix(arg, "-j"); ok && jobs != "" && strings.Trim(jobs, "0123456789") == "" {
			name, value, hasValue = "j", jobs, true // as make takes it
		}
		o := c.lookup(name)
		switch {
		case o == nil:
			c.unknownFlag(arg, name)
			continue
		case hasValue && o.arity == noValue:
			o.misuse("does not allow a value! '" + value + "' specified.")
			continue
		case hasValue || o.arity != requiredValue:
			if value == "" {
				value = o.implied
			}
		case len(args) == 0:
			o.misuse("requires a value!")
			continue
		default:
			value, args = args[0], args[1:]
		}
		flags = append(flags, "--"+name+"="+value)
		if !slices.Contains(given, o) {
			given = append(given, o)
		}
	}
	return slices.Concat(flags, inputs, args), given
}

func (c *command) unknownFlag(arg, name string) {
	c.misuse("Unknown command line argument '%s'.  Try: '%s --help'", arg, c.name)
	if isReferenceFlag(name) {
		c.misuse("'%s' is a flag of mlir-translate that %s does not support", dashed(name), c.name)
	} else if nearest := cli.SuggestFlag(cliFlags(c.flags), name, true); nearest != "" {
		c.misuse("Did you mean '%s'?", nearest)
	}
}

// isReferenceFlag reports whether mlir-translate has a flag that this command may lack, apart from those of LLVM's back ends.
// To suggest a similar name for one of these would mislead.
func isReferenceFlag(name string) bool {
	switch name {
	case "deserialize-spirv", "export-smtlib", "import-llvm", "import-wasm", "irdl-to-cpp", "mlir-to-cpp", "mlir-to-llvmir",
		"serialize-spirv", "test-import-llvmir", "test-spirv-roundtrip", "test-spirv-roundtrip-debug", "test-to-llvmir",
		"convert-debug-rec-to-intrinsics", "declare-variables-at-top", "drop-di-composite-type-elements",
		"emit-expensive-warnings", "file-id", "import-structs-as-literals", "prefer-unregistered-intrinsics",
		"spirv-save-validation-files-with-prefix", "spirv-structurize-control-flow",
		"mlir-print-stacktrace-on-diagnostic",
		"mlir-print-unique-ssa-ids", "mlir-print-value-users", "mlir-use-nameloc-as-prefix":
		return true
	}
	return false
}

const maxArgumentFileDepth = 32

// expandArgumentFiles replaces each @file by the words in that file. If there is no such file, the argument stays, as it may
// be a symbol or the name of an input.
func expandArgumentFiles(args []string, depth int) ([]string, error) {
	var expanded []string
	for _, arg := range args {
		path, ok := strings.CutPrefix(arg, "@")
		if !ok {
			expanded = append(expanded, arg)
			continue
		}
		text, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			expanded = append(expanded, arg)
			continue
		case err != nil:
			return nil, fileFailure("open argument", path, err)
		case depth == maxArgumentFileDepth:
			return nil, fmt.Errorf("argument file '%s' is nested more than %d deep; does it name itself?", path, depth)
		}
		words, err := expandArgumentFiles(splitWords(strings.TrimPrefix(string(text), "\ufeff")), depth+1)
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, words...)
	}
	return expanded, nil
}

// splitWords cuts text at white space. Single and double quotes group, and a backslash escapes the next byte; where
// it separates directories, it escapes only a double quote.
func splitWords(text string) []string {
	var (
		words  []string
		word   []byte
		inWord bool
		quote  byte
	)
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\\' && i+1 < len(text) && (os.PathSeparator != '\\' || text[i+1] == '"'):
			i++
			word, inWord = append(word, text[i]), true
		case quote != 0 && b == quote:
			quote = 0
		case quote == 0 && (b == '"' || b == '\''):
			quote, inWord = b, true
		case quote != 0 || strings.IndexByte(" \t\r\n", b) < 0:
			word, inWord = append(word, b), true
		case inWord:
			words, word, inWord = append(words, string(word)), word[:0], false
		}
	}
	if inWord {
		words = append(words, string(word))
	}
	return words
}
