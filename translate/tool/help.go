package tool

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"text/tabwriter"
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

func (c *command) printHelp() error {
	var help strings.Builder
	fmt.Fprintf(&help, "Usage: %s --TRANSLATION [flags] [input]\n\n", c.name)
	help.WriteString("Without an input, or with -, it reads standard input. Flags take one dash or two and may\n" +
		"follow the input. @FILE stands for the arguments in FILE.\n")
	topics := []topic{
		translationsTopic, translationFlagsTopic, passesTopic, pipelinesTopic, watchingTopic,
		filesTopic, parsingTopic, printingTopic, diagnosticsTopic, limitsTopic, generalTopic,
	}
	if c.helpHidden {
		topics = append(topics, hiddenTopic)
	}
	for _, t := range topics {
		if rows := c.flagTable(t); rows != "" {
			fmt.Fprintf(&help, "\n%s:\n%s", t, rows)
		}
	}
	_, err := io.WriteString(c.stdout, help.String())
	return err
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

func (c *command) printVersion() error {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		version = build.Main.Version
	}
	_, err := fmt.Fprintf(c.stdout, "%s version %s, for MLIR 22, built with %s\n", c.name, version, runtime.Version())
	return err
}
