package tool

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/goir-dev/goir/translate"
)

// A topic is a heading of the help.
type topic string

const (
	translationsTopic     topic = "Translations (several run from left to right)"
	translationFlagsTopic topic = "Flags of the translations"
	passesTopic           topic = "Passes (they run in order, between reading and writing; --PASS='a=1 b=2' sets options)"
	pipelinesTopic        topic = "Pipelines"
	watchingTopic         topic = "Dumps and reports"
	filesTopic            topic = "Files"
	parsingTopic          topic = "Reading MLIR"
	printingTopic         topic = "Printing MLIR"
	diagnosticsTopic      topic = "Diagnostics"
	limitsTopic           topic = "Limits"
	generalTopic          topic = "General"
	hiddenTopic           topic = "Other"
)

// A helpPage is what --help=NAME shows.
type helpPage struct {
	name, summary string
	topics        []topic
}

// helpPages returns the page of a bare --help, and then those that it points to.
func helpPages() []helpPage {
	return []helpPage{
		{"", "", []topic{translationsTopic, filesTopic, parsingTopic, diagnosticsTopic, generalTopic}},
		{"translations", "the flags of single translations", []topic{translationsTopic, translationFlagsTopic}},
		{"printing", "the form of printed MLIR", []topic{printingTopic}},
		{"passes", "passes, their options, pipelines and reproducers", []topic{passesTopic, pipelinesTopic}},
		{"dumps", "dumps of the IR, timing and statistics", []topic{watchingTopic}},
		{"limits", "how deep and large an input may be", []topic{limitsTopic}},
	}
}

const allPages = "all"

// A question is a flag that the command answers instead of translating. It returns the answer.
type question func() string

// questionOptions returns the flags that ask about the command itself.
func (c *command) questionOptions(registry *translate.Registry) []*option {
	help := &option{name: "help", description: "show this help, or that of a topic", arity: optionalValue, placeholder: "TOPIC"}
	for _, page := range helpPages()[1:] {
		help.choices = append(help.choices, page.name)
	}
	help.choices = append(help.choices, allPages)
	help.set = func(name string) string {
		if name != "" && !slices.Contains(help.choices, name) {
			return unknownChoice(name) + " The topics are " + strings.Join(help.choices, ", ") + "."
		}
		c.question = func() string { return c.helpText(name) }
		return ""
	}
	return []*option{
		help,
		c.questionOption("version", "show the version", c.versionText),
		c.questionOption("list-passes", "list the passes and their options", func() string {
			return "Passes:\n" + c.flagTable(passesTopic)
		}),
		c.questionOption("show-dialects", "list the dialects", func() string {
			return "Available Dialects: " + strings.Join(registry.DialectNames(), ",") + "\n"
		}),
		c.completionOption(),
	}
}

// helpAliases returns the other spellings of --help that LLVM's tools take.
func (c *command) helpAliases() []*option {
	all := func() string { return c.helpText(allPages) }
	return []*option{
		c.questionOption("h", "the same as --help", func() string { return c.helpText("") }),
		c.questionOption("help-hidden", "the same as --help=all", all),
		c.questionOption("help-list", "the same as --help=all", all),
		c.questionOption("help-list-hidden", "the same as --help=all", all),
	}
}

func (c *command) questionOption(name, description string, q question) *option {
	return boolOption(name, description, func(on bool) {
		if on {
			c.question = q
		}
	})
}

func (c *command) answer() error {
	_, err := io.WriteString(c.stdout, c.question())
	return err
}

func (c *command) helpText(name string) string {
	var help strings.Builder
	fmt.Fprintf(&help, "Usage: %s --TRANSLATION [flags] [input]\n", c.name)
	if name == "" || name == allPages {
		help.WriteString("\nWithout an input, or with -, it reads standard input. Flags take one dash or two and may\n" +
			"follow the input. @FILE stands for the arguments in FILE.\n")
	}
	for _, t := range c.topicsOf(name) {
		if rows := c.flagTable(t); rows != "" {
			fmt.Fprintf(&help, "\n%s:\n%s", t, rows)
		}
	}
	if name == "" {
		var rows []string
		for _, page := range helpPages()[1:] {
			rows = append(rows, "--help="+page.name+"\t"+page.summary)
		}
		help.WriteString("\nMore help:\n" + table(append(rows, "--help="+allPages+"\tevery flag")))
	}
	return help.String()
}

// topicsOf returns the topics on the page with a name.
func (c *command) topicsOf(name string) []topic {
	for _, page := range helpPages() {
		if page.name == name {
			return page.topics
		}
	}
	var all []topic
	for _, o := range c.flags {
		if !slices.Contains(all, o.topic) {
			all = append(all, o.topic)
		}
	}
	return all
}

// flagTable returns a line for each flag of a topic.
func (c *command) flagTable(t topic) string {
	if t == passesTopic {
		return c.passes.passTable()
	}
	var rows []string
	for _, o := range c.flags {
		if o.topic == t {
			rows = append(rows, o.String())
		}
	}
	return table(rows)
}

// table indents rows and aligns them at their tabs.
func table(rows []string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintf(columns, "  %s\n", row)
	}
	_ = columns.Flush() // A strings.Builder does not fail.
	return text.String()
}

func (c *command) missingTranslation() error {
	rows := strings.TrimSuffix(c.flagTable(translationsTopic), "\n")
	return errors.New(c.name + ": no translation was given; choose from:\n" + rows)
}

func (c *command) versionText() string {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		version = build.Main.Version
	}
	return fmt.Sprintf("%s version %s, for MLIR 22, built with %s\n", c.name, version, runtime.Version())
}
