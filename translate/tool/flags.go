package tool

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/goir-dev/goir/translate"
)

// settings are what the flags say.
type settings struct {
	chain   []*translate.Translation
	options translate.Options
	passes  passSettings
	batch   batchSettings

	output         string
	writeIfChanged bool
	inputMarker    string  // "" leaves the input whole
	outputMarker   *string // nil leaves it to the last translation

	checking   checkMode
	errorsOnly bool
	showOp     bool
	style      style

	question question // nil asks for a translation
}

const defaultMarker = "// -----"

// defineFlags fills in c.flags, and the settings with their defaults. It leaves out deferred passes that args cannot need.
func (c *command) defineFlags(registry *translate.Registry, args []string) error {
	c.output, c.showOp = "-", true
	var own []translate.AnyFlag
	for _, t := range registry.Translations() {
		c.define(translationsTopic, &option{name: t.Name(), description: t.Description(), set: func(string) string {
			c.chain = append(c.chain, t)
			return ""
		}})
		for _, f := range t.Flags() {
			if !slices.Contains(own, f) {
				own = append(own, f)
				c.define(translationFlagsTopic, translationOption(f, &c.options))
			}
		}
	}
	c.passes.registry = registry.Passes
	registered := len(c.flags)
	c.define(pipelinesTopic, c.passes.pipelineOptions()...)
	c.define(watchingTopic, c.passes.watchingOptions()...)
	c.define(filesTopic, c.fileOptions()...)
	c.define(filesTopic, c.batchOptions()...)
	c.define(parsingTopic, c.parsingOptions()...)
	c.define(printingTopic, printingOptions(&c.options.Print)...)
	c.define(printingTopic, bytecodeOptions(&c.options)...)
	c.define(diagnosticsTopic, c.diagnosticOptions()...)
	c.define(diagnosticsTopic, c.styleOptions()...)
	c.define(limitsTopic, limitOptions(&c.options.Limits)...)
	c.define(generalTopic,
		boolOption("mlir-disable-threading", "work on one thread", func(on bool) {
			if c.options.Threads = 0; on {
				c.options.Threads = 1
			}
		}))
	c.define(generalTopic, c.questionOptions(registry)...)
	c.define(hiddenTopic, c.helpAliases()...)
	c.define(hiddenTopic, boolOption("mlir-print-assume-verified", "no effect: only verified IR is printed", func(bool) {}))
	if registry.PassesDeferred() && !slices.ContainsFunc(args, c.mayNeedPassFlags) {
		return nil
	}
	c.define(passesTopic, c.passes.passOptions()...)
	return c.checkNames(c.flags[registered:])
}

// mayNeedPassFlags reports whether an argument may be a pass, a misspelling of one, or a question whose answer lists them.
func (c *command) mayNeedPassFlags(arg string) bool {
	if len(arg) < 2 || arg[0] != '-' {
		return strings.HasPrefix(arg, "@")
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
	o := c.lookup(name)
	return o == nil || o.topic == generalTopic || o.topic == hiddenTopic
}

// checkNames returns an error if an earlier flag hides one of these.
func (c *command) checkNames(flags []*option) error {
	for _, o := range flags {
		switch {
		case c.lookup(o.name) == o:
		case o.topic == passesTopic:
			return fmt.Errorf("%s: the registry uses the name %q for a pass and for another flag", c.name, o.name)
		default:
			return fmt.Errorf("%s: the registry uses the name %q, which is a flag of the command itself", c.name, o.name)
		}
	}
	return nil
}

func (c *command) define(t topic, options ...*option) {
	for _, o := range options {
		o.topic, o.command = t, c
	}
	c.flags = append(c.flags, options...)
}

// lookup returns the first flag with a name, or nil.
func (c *command) lookup(name string) *option {
	if i := slices.IndexFunc(c.flags, func(o *option) bool { return o.name == name }); i >= 0 {
		return c.flags[i]
	}
	return nil
}

func cliFlags(options []*option) []cli.Flag {
	flags := make([]cli.Flag, len(options))
	for i, o := range options {
		flags[i] = o
	}
	return flags
}

func translationOption(flag translate.AnyFlag, o *translate.Options) *option {
	switch f := flag.(type) {
	case *translate.Flag[bool]:
		return boolOption(f.Name, describe(f), setter(f, o))
	case *translate.Flag[int]:
		return intOption(f.Name, describe(f), setter(f, o))
	case *translate.Flag[uint]:
		return uintOption(f.Name, describe(f), setter(f, o))
	case *translate.Flag[string]:
		return stringOption(f.Name, "TEXT", describe(f), setter(f, o))
	}
	panic(fmt.Sprintf("tool: no syntax for a flag of type %T", flag))
}

func setter[T bool | int | uint | string](f *translate.Flag[T], o *translate.Options) func(T) {
	return func(value T) { f.Set(o, value) }
}

func describe[T bool | int | uint | string](f *translate.Flag[T]) string {
	var zero T
	if f.Default == zero {
		return f.Description
	}
	return fmt.Sprintf("%s (default: %v)", f.Description, f.Default)
}

func (c *command) fileOptions() []*option {
	split := stringOption("split-input-file", "MARKER",
		"translate each piece between markers ("+defaultMarker+") on its own", into(&c.inputMarker))
	split.arity, split.implied = optionalValue, defaultMarker
	return []*option{
		stringOption("o", "FILE", "write to FILE, only on success; .gz and .zst compress", into(&c.output)),
		boolOption("write-if-changed", "leave alone an output file that would not change", into(&c.writeIfChanged)),
		split,
		stringOption("output-split-marker", "TEXT", "write this line between the outputs of the pieces",
			func(marker string) { c.outputMarker = &marker }),
	}
}

func (c *command) parsingOptions() []*option {
	return []*option{
		boolOption("allow-unregistered-dialect", "admit unknown dialects, in generic form", into(&c.options.AllowUnregistered)),
		boolOption("no-implicit-module", "make the one top-level operation the root", into(&c.options.Parse.NoImplicitModule)),
		stringOption("root", "NAME", "work on the one operation with this name, or on an @symbol", into(&c.options.Root)),
	}
}

func (c *command) diagnosticOptions() []*option {
	return []*option{
		{
			name: "verify-diagnostics", description: "check against the input's expected-* comments; MODE: only-expected",
			arity: optionalValue, placeholder: "MODE", choices: []string{"all", "only-expected"},
			set: func(mode string) string {
				switch mode {
				case "", "all":
					c.checking = checkAll
				case "only-expected":
					c.checking = checkExpected
				default:
					return unknownChoice(mode)
				}
				return ""
			},
		},
		boolOption("error-diagnostics-only", "hide warnings and remarks", into(&c.errorsOnly)),
		boolOption("mlir-print-op-on-diagnostic", "show the operation at fault in a note (default: true)", into(&c.showOp)),
	}
}
