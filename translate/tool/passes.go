package tool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/translate"
)

// passSettings are what the flags say about passes.
type passSettings struct {
	registry func() *pass.Registry
	// pipeline is the text of --pass-pipeline, or nil; flags are the passes that were given one by one.
	pipeline *string
	flags    []passFlag

	dump, noVerify bool
	printing       pass.Printing

	statistics, timing           bool
	statisticsForm, timingForm   pass.ReportOptions
	crashReproducer, reproducer  string
	localReproducer, replayInput bool
}

type passFlag struct{ name, options string }

// passOptions returns a flag for each registered pass.
func (p *passSettings) passOptions() []*option {
	var options []*option
	for _, name := range p.registry().Names() {
		options = append(options, &option{name: name, arity: optionalValue, set: func(value string) string {
			if strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}") {
				value = value[1 : len(value)-1]
			}
			p.flags = append(p.flags, passFlag{name, value})
			return ""
		}})
	}
	return options
}

func (p *passSettings) pipelineOptions() []*option {
	setPipeline := func(text string) { p.pipeline = &text }
	return []*option{
		stringOption("pass-pipeline", "TEXT", "run a pipeline, such as 'builtin.module(func.func(cse))'", setPipeline),
		stringOption("p", "TEXT", "the same as --pass-pipeline", setPipeline),
		boolOption("dump-pass-pipeline", "print the pipeline before it runs", into(&p.dump)),
		boolOption("verify-each", "verify after each pass (default: true)", func(on bool) { p.noVerify = !on }),
		stringOption("mlir-pass-pipeline-crash-reproducer", "FILE", "if a pass fails, save the input and the pipeline",
			into(&p.crashReproducer)),
		boolOption("mlir-pass-pipeline-local-reproducer", "narrow that file to the failing pass", into(&p.localReproducer)),
		stringOption("mlir-generate-reproducer", "FILE", "save the input and the pipeline in any case", into(&p.reproducer)),
		boolOption("run-reproducer", "run the pipeline that is saved in the input", into(&p.replayInput)),
	}
}

func (p *passSettings) watchingOptions() []*option {
	return []*option{
		p.passListOption("mlir-print-ir-before", "dump the IR before these passes", &p.printing.Before),
		p.passListOption("mlir-print-ir-after", "dump the IR after these passes", &p.printing.After),
		boolOption("mlir-print-ir-before-all", "dump the IR before each pass", into(&p.printing.BeforeAll)),
		boolOption("mlir-print-ir-after-all", "dump the IR after each pass", into(&p.printing.AfterAll)),
		boolOption("mlir-print-ir-after-change", "skip the dump after a pass that changed nothing", into(&p.printing.OnlyOnChange)),
		boolOption("mlir-print-ir-after-failure", "dump after a pass only if it fails", into(&p.printing.OnlyOnFailure)),
		boolOption("mlir-print-ir-module-scope", "dump the root, not just the pass's operation", into(&p.printing.ModuleScope)),
		stringOption("mlir-print-ir-tree-dir", "DIR", "write each dump to a file under DIR", into(&p.printing.TreeDir)),
		boolOption("mlir-pass-statistics", "report what the passes counted", into(&p.statistics)),
		choiceOption("mlir-pass-statistics-display", "the form of that report", "pipeline", "list", &p.statisticsForm.List),
		boolOption("mlir-timing", "report the time of each phase and pass", into(&p.timing)),
		choiceOption("mlir-timing-display", "the form of that report", "tree", "list", &p.timingForm.List),
		choiceOption("mlir-output-format", "the syntax of that report", "text", "json", &p.timingForm.JSON),
	}
}

func (p *passSettings) passListOption(name, description string, list *[]string) *option {
	return &option{name: name, description: description, arity: requiredValue, placeholder: "PASS,...",
		set: func(value string) string {
			for name := range strings.SplitSeq(value, ",") {
				if !slices.Contains(p.registry().Names(), name) {
					return unknownChoice(name)
				}
				*list = append(*list, name)
			}
			return ""
		}}
}

// passTable returns a line for each pass, and one below it for each of its options.
func (p *passSettings) passTable() string {
	var rows []string
	for _, name := range p.registry().Names() {
		fresh, _ := p.registry().New(name, "") // The name is registered, and there are no options to get wrong.
		rows = append(rows, dashed(name)+"\t"+fresh.Summary)
		for _, o := range fresh.Options {
			rows = append(rows, fmt.Sprintf("    %s\t%s (default: %s)", o.Name, o.Summary, o.Value()))
		}
	}
	return table(rows)
}

// wanted reports whether there is a pipeline to run, show or save.
func (p *passSettings) wanted() bool {
	return p.pipeline != nil || len(p.flags) > 0 || p.replayInput || p.dump || p.reproducer != "" || p.statistics
}

// check finds the mistakes that need no input.
func (p *passSettings) check() error {
	switch {
	case p.pipeline != nil && len(p.flags) > 0:
		return errors.New("'-pass-pipeline' option can't be used with individual pass options")
	case p.pipeline != nil && p.replayInput:
		return errors.New("'-pass-pipeline' option can't be used with '-run-reproducer', which brings its own pipeline")
	}
	_, err := p.newManager(pass.Any)
	return err
}

// newManager returns the pipeline of the command line for a root with a name. Its statistics start at zero.
func (p *passSettings) newManager(root string) (*pass.Manager, error) {
	if p.pipeline != nil {
		pipeline, err := p.registry().Parse(*p.pipeline)
		return &pass.Manager{Pipeline: pipeline}, err
	}
	m := pass.NewManager(root)
	return m, p.addFlags(m)
}

func (p *passSettings) addFlags(m *pass.Manager) error {
	m.Implicit = true
	for _, flag := range p.flags {
		next, err := p.registry().New(flag.name, flag.options)
		if err == nil {
			err = m.Add(next)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// replay returns the pipeline in the input's trailer, followed by the flags, and takes it out of what is printed.
func (p *passSettings) replay(o *translate.Options) (*pass.Manager, error) {
	m, err := p.registry().Replay(o.Print.ExternalResources)
	if err != nil {
		return nil, err
	}
	o.Print.ExternalResources = slices.DeleteFunc(slices.Clone(o.Print.ExternalResources),
		func(r asm.ExternalResource) bool { return r.Name == "mlir_reproducer" })
	return m, p.addFlags(m)
}

// run runs the passes on one piece of the input, and writes dumps and reports to log.
func (p *passSettings) run(root *ir.Operation, o *translate.Options, log io.Writer) (err error) {
	var m *pass.Manager
	if p.replayInput {
		m, err = p.replay(o)
	} else {
		m, err = p.newManager(root.Name())
	}
	if err != nil {
		return err
	}
	m.NoVerify = m.NoVerify || p.noVerify
	m.Output, m.Timer, m.CrashReproducer, m.LocalReproducer = log, o.Timer, p.crashReproducer, p.localReproducer
	if dumps := p.printing; len(dumps.Before)+len(dumps.After) > 0 || dumps.BeforeAll || dumps.AfterAll || dumps.OnlyOnFailure {
		dumps.Options, m.Printing = o.Print, &dumps
		dumps.Options.ExternalResources = nil
	}
	if p.dump {
		if _, err := io.WriteString(log, m.Dump()); err != nil {
			return err
		}
	}
	if p.reproducer != "" {
		if err := os.WriteFile(p.reproducer, m.Reproducer(root), 0o666); err != nil {
			return fileFailure("write reproducer", p.reproducer, err)
		}
	}
	if err = m.Run(context.Background(), root); err == nil && m.NoVerify {
		err = ir.Verify(root) // Translations count on valid IR.
	}
	if p.statistics {
		err = errors.Join(err, m.WriteStatistics(log, p.statisticsForm))
	}
	return err
}
