package tool

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/internal/parallel"
)

// batchSettings are what the flags say about translating many files.
type batchSettings struct {
	directory, extension string
	// listed says that there was an argument file, so that no input means an empty list and not a mistake.
	listed bool
}

func (c *command) batchOptions() []*option {
	setJobs := func(value string) string {
		n, err := strconv.Atoi(value)
		if err != nil || n < 0 {
			return fmt.Sprintf("'%s' value invalid for uint argument!", value)
		}
		c.options.Threads = n
		return ""
	}
	return []*option{
		{name: "output-dir", description: "translate any number of inputs, each to a file in DIR",
			arity: requiredValue, placeholder: "DIR", set: func(value string) string {
				if c.batch.directory = value; value == "" {
					return "requires a value!"
				}
				return ""
			}},
		{name: "output-extension", description: "end the names of those files in EXT, such as .ll.zst",
			arity: requiredValue, placeholder: "EXT", set: func(value string) string {
				if c.batch.extension = value; !strings.HasPrefix(value, ".") || filepath.Base(value) != value {
					return fmt.Sprintf("'%s' must start with a dot and name no directory", value)
				}
				return ""
			}},
		{name: "j", description: "work on N threads (default: one for each processor)",
			arity: requiredValue, placeholder: "N", set: setJobs},
	}
}

// checkInputs reports the flags that do not go with the inputs.
func (c *command) checkInputs(inputs []string) {
	refuse := func(name, problem string) {
		if o := c.lookup(name); o.given {
			o.misuse(problem)
		}
	}
	if c.batch.directory == "" {
		if len(inputs) > 1 {
			c.misuse("Too many positional arguments specified!\nCan specify at most 1 positional arguments: See: %s --help", c.name)
			c.misuse("to translate several files, give --output-dir")
		}
		refuse("output-extension", "requires --output-dir")
		return
	}
	refuse("o", "can't be used with --output-dir")
	if len(inputs) == 0 && !c.batch.listed {
		refuse("output-dir", "requires input files")
	}
	if len(inputs) > 1 {
		for _, name := range []string{"mlir-generate-reproducer", "mlir-pass-pipeline-crash-reproducer", "mlir-print-ir-tree-dir"} {
			refuse(name, "can't be used with several inputs, which would all write to one place")
		}
	}
}

// translateBatch translates each input to a file of its own, and goes on after a failure.
func (c *command) translateBatch(inputs []string) error {
	outputs, err := c.planOutputs(inputs)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(c.batch.directory, 0o777); err != nil {
		return fmt.Errorf("cannot create output directory '%s': %s", c.batch.directory, reasonOf(err))
	}
	if c.ownsHeap {
		defer runtime.KeepAlive(heapBallast())
	}
	workers := parallel.Workers(len(inputs), c.options.Threads)
	log := newBatchLog(c.stderr, inputs)
	parallel.For(len(inputs), workers, func(_, i int) {
		var messages bytes.Buffer
		job := *c
		job.output, job.stderr, job.ownsHeap = outputs[i], &messages, false
		job.options.Threads /= workers // Zero stays, so that the last large file has every processor.
		log.add(i, job.finish(job.translateFile(inputs[i])) == 0, messages.Bytes())
	})
	return c.summary(log.close(), len(inputs))
}

func (c *command) summary(failed []string, total int) error {
	const maxNamed = 10
	if len(failed) == 0 {
		return nil
	}
	names := strings.Join(failed[:min(len(failed), maxNamed)], "\n  ")
	if len(failed) > maxNamed {
		names += fmt.Sprintf("\n  and %d more", len(failed)-maxNamed)
	}
	return fmt.Errorf("%s: %d of %d files failed:\n  %s", c.name, len(failed), total, names)
}

// planOutputs returns the output of each input. It is an error if what a file ends up with would depend on the order of work.
func (c *command) planOutputs(inputs []string) ([]string, error) {
	extension := cmp.Or(c.batch.extension, c.outputExtension())
	outputs := make([]string, len(inputs))
	writers := make(map[string]int, len(inputs))
	places := placeFinder{}
	var problems []error
	for i, input := range inputs {
		if input == "-" {
			return nil, fmt.Errorf("%s: standard input has no name to give to a file in --output-dir", c.name)
		}
		outputs[i] = within(c.batch.directory, stem(input)+extension)
		place := places.of(outputs[i])
		if first, taken := writers[place]; taken {
			problems = append(problems,
				fmt.Errorf("%s: '%s' and '%s' would both be written to '%s'", c.name, inputs[first], input, outputs[first]))
		} else {
			writers[place] = i
		}
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	for i, input := range inputs {
		if writer, taken := writers[places.of(input)]; taken && writer != i {
			problems = append(problems,
				fmt.Errorf("%s: the output of '%s' would replace the input '%s'", c.name, inputs[writer], input))
		}
	}
	return outputs, errors.Join(problems...)
}

func (c *command) outputExtension() string {
	if c.options.EmitBytecode {
		return ".mlirbc"
	}
	return c.chain[len(c.chain)-1].Extension()
}

// within is filepath.Join, but keeps "..", whose meaning depends on links.
func within(directory, name string) string {
	if os.IsPathSeparator(directory[len(directory)-1]) {
		return directory + name
	}
	return directory + string(filepath.Separator) + name
}

// stem returns the last element of path without the extension of its compression and that of its format.
func stem(path string) string {
	name := filepath.Base(path)
	if compressionNamed(name) != uncompressed {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}

// A placeFinder gives one name to all the paths that lead to a file, which need not exist. It remembers directories.
type placeFinder map[string]string

func (f placeFinder) of(path string) string {
	path, _ = followLinks(path)
	directory, name := filepath.Split(path)
	resolved, known := f[directory]
	if !known {
		// A directory that cannot be resolved has no files to be confused.
		resolved, _ = filepath.EvalSymlinks(directory + ".")
		if resolved != "" && !filepath.IsAbs(resolved) {
			here, _ := os.Getwd()
			here, _ = filepath.EvalSymlinks(here)
			resolved = filepath.Join(here, resolved)
		}
		resolved = cmp.Or(resolved, directory)
		f[directory] = resolved
	}
	if path = filepath.Join(resolved, name); runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(path) // Their usual file systems ignore case.
	}
	return path
}
