// Package tool is the command line of mlir-translate around any registry of translations.
//
// Each translation, each of its flags and each pass becomes a flag of the command, so a tool of one's own is a registry
// and a call of [Main].
package tool

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/translate"
)

// Main runs the command with the process's arguments and standard files, and exits. Unless GOGC is set, it tunes the heap
// and the garbage collector for a short run. It removes unfinished files when a signal ends the process.
func Main(registry *translate.Registry) {
	growStack(false)
	cli.HelpFlag = nil // It is hidden, and yet each run would match its names against a regular expression.
	c := &command{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, ownsHeap: os.Getenv("GOGC") == ""}
	c.drafts = &draftSet{catchesSignals: true}
	os.Exit(c.main(registry, os.Args))
}

// Run runs the command and returns its exit status: 0 for success and 1 for any failure. The command's name is args[0].
// Unlike [Main], it leaves the state of the process alone.
func Run(registry *translate.Registry, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &command{stdin: stdin, stdout: stdout, stderr: stderr, drafts: &draftSet{}}
	return c.main(registry, args)
}

func (c *command) main(registry *translate.Registry, args []string) int {
	c.name = "goir-translate"
	if len(args) > 0 {
		c.name, args = strings.TrimSuffix(filepath.Base(args[0]), ".exe"), args[1:]
	}
	return c.finish(c.run(registry, args))
}

// finish prints err unless that is done, and returns the exit status.
func (c *command) finish(err error) int {
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		c.style.printError(c.stderr, err)
	}
	return 1
}

// errReported is a failure whose diagnostics are already printed.
var errReported = errors.New("translation failed")

// A command is one run of the tool.
type command struct {
	name           string
	stdin          io.Reader
	stdout, stderr io.Writer
	ownsHeap       bool // whether it may tune the heap of the process
	drafts         *draftSet

	settings
	flags []*option
	// misuses are the mistakes found so far in the arguments, one line each.
	misuses []error
}

func (c *command) run(registry *translate.Registry, args []string) error {
	if err := c.defineFlags(registry, args); err != nil {
		return err
	}
	c.batch.listed = slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "@") })
	args, err := expandArgumentFiles(args, 0)
	if err != nil {
		return fmt.Errorf("%s: %w", c.name, err)
	}
	args, given := c.canonicalArguments(args)
	app := &cli.App{
		Name:      c.name,
		Flags:     cliFlags(given), // The library's time is quadratic in the flags that it knows.
		HideHelp:  true,            // The library's own help flag is a variable that all runs would share.
		Writer:    c.stdout,
		ErrWriter: c.stderr,
		Action:    c.act,
		// The default handler may exit the process.
		ExitErrHandler: func(*cli.Context, error) {},
	}
	return app.Run(args)
}

func (c *command) act(parsed *cli.Context) error {
	c.checkInputs(parsed.Args().Slice())
	c.checkBytecode()
	switch {
	case len(c.misuses) > 0:
		return errors.Join(c.misuses...)
	case c.question != nil:
		return c.answer()
	case len(c.chain) == 0:
		return c.missingTranslation()
	}
	if err := c.passes.check(); err != nil {
		return ir.Diagnostics(err)[0]
	}
	if c.passes.timing {
		c.options.Timer = pass.NewTimer()
		defer func() { _ = c.options.Timer.Write(c.stderr, c.passes.timingForm) }() // There is nowhere to report a failure.
	}
	if c.batch.directory != "" {
		return c.translateBatch(parsed.Args().Slice())
	}
	if parsed.NArg() == 0 {
		return c.translateFile("-")
	}
	return c.translateFile(parsed.Args().First())
}

func (c *command) misuse(format string, args ...any) {
	c.misuses = append(c.misuses, fmt.Errorf("%s: %s", c.name, fmt.Sprintf(format, args...)))
}
