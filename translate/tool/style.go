package tool

import (
	"bytes"
	"encoding/json"
	"io"
	"os"

	"github.com/goir-dev/goir/ir"
)

// A style is the form in which diagnostics are written.
type style struct{ json, color bool }

// styleOptions returns the flags that set c.style, and sets it to what holds without them.
func (c *command) styleOptions() []*option {
	color := boolOption("color", "colour diagnostics (auto: on a terminal, unless NO_COLOR is set)", into(&c.style.color))
	color.choices, color.placeholder = []string{"auto", "always", "never"}, "WHEN"
	setBool := color.set
	color.set = func(value string) string {
		switch value {
		case "auto":
			c.style.color = showsColor(c.stderr)
		case "always", "never":
			c.style.color = value == "always"
		default:
			return setBool(value)
		}
		return ""
	}
	c.style.color = showsColor(c.stderr)
	return []*option{
		choiceOption("diagnostics-format", "json writes each diagnostic as an object on a line", "text", "json", &c.style.json),
		color,
	}
}

func showsColor(w io.Writer) bool {
	kind := os.Getenv("TERM")
	return os.Getenv("NO_COLOR") == "" && kind != "" && kind != "dumb" && isTerminal(w)
}

// An ink is the parameters of a terminal's escape code for a colour.
type ink string

const (
	boldInk  ink = "1"
	caretInk ink = "1;32"
)

func severityInk(s ir.Severity) ink {
	switch s {
	case ir.Error:
		return "1;31"
	case ir.Warning:
		return "1;35"
	case ir.Remark:
		return "1;34"
	}
	return "1;36"
}

func (s style) paint(i ink, text string) string {
	if !s.color {
		return text
	}
	return "\x1b[" + string(i) + "m" + text + "\x1b[0m"
}

// printError writes a failure that no reporter has seen: one of the arguments, or of a file as a whole.
func (s style) printError(w io.Writer, err error) {
	var text bytes.Buffer
	if s.json {
		for _, d := range ir.Diagnostics(err) {
			writeJSON(&text, "", d, d.Notes)
		}
	} else {
		text.WriteString(err.Error() + "\n")
	}
	_, _ = w.Write(text.Bytes()) // There is nowhere left to report a failure.
}

// A jsonDiagnostic is a line of --diagnostics-format=json, or a note in one.
type jsonDiagnostic struct {
	Severity string           `json:"severity"`
	Message  string           `json:"message"`
	File     string           `json:"file,omitempty"`
	Line     uint32           `json:"line,omitempty"`
	Column   uint32           `json:"column,omitempty"`
	Location string           `json:"location,omitempty"`
	Input    string           `json:"input,omitempty"`
	Notes    []jsonDiagnostic `json:"notes,omitempty"`
}

func newJSONDiagnostic(d *ir.Diagnostic) jsonDiagnostic {
	position, known := d.Loc.Position()
	j := jsonDiagnostic{
		Severity: d.Severity.String(), Message: d.Message, File: position.File, Line: position.Line, Column: position.Column,
	}
	if a := compound(d.Loc); !known && a != nil {
		j.Location = a.String()
	}
	return j
}

func writeJSON(text *bytes.Buffer, input string, d *ir.Diagnostic, notes []*ir.Diagnostic) {
	j := newJSONDiagnostic(d)
	j.Input = input
	for _, note := range notes {
		j.Notes = append(j.Notes, newJSONDiagnostic(note))
	}
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(j) // Strings and numbers always encode, and a bytes.Buffer does not fail.
}
