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
	filesTopic            topic = "Files"
	parsingTopic          topic = "Reading MLIR"
	printingTopic         topic = "Printing MLIR"
	diagnosticsTopic      topic = "Diagnostics"
	generalTopic          topic = "General"
	hiddenTopic           topic = "Other"
)

func (c *command) printHelp() error {
	var help strings.Builder
	fmt.Fprintf(&help, "Usage: %s --TRANSLATION [flags] [input]\n\n", c.name)
	help.WriteString("Without an input, or with -, it reads standard input. Flags take one dash or two and may\n" +
		"follow the input. @FILE stands for the arguments in FILE.\n")
	topics := []topic{translationsTopic, translationFlagsTopic, filesTopic, parsingTopic, printingTopic, diagnosticsTopic, generalTopic}
	if c.helpHidden {
		topics = append(topics, hiddenTopic)
	}
	for _, t := range topics {
		if table := c.flagTable(t); table != "" {
			fmt.Fprintf(&help, "\n%s:\n%s", t, table)
		}
	}
	_, err := io.WriteString(c.stdout, help.String())
	return err
}

// flagTable returns a line for each flag of a topic.
func (c *command) flagTable(t topic) string {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, o := range c.flags {
		if o.topic == t {
			_, _ = fmt.Fprintf(columns, "  %s\n", o)
		}
	}
	_ = columns.Flush() // A strings.Builder does not fail.
	return table.String()
}

func (c *command) missingTranslation() error {
	table := strings.TrimSuffix(c.flagTable(translationsTopic), "\n")
	return errors.New(c.name + ": no translation was given; choose from:\n" + table)
}

func (c *command) printVersion() error {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		version = build.Main.Version
	}
	_, err := fmt.Fprintf(c.stdout, "%s version %s, for MLIR 22, built with %s\n", c.name, version, runtime.Version())
	return err
}
