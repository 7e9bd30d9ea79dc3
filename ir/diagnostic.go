package ir

import (
	"errors"
	"fmt"
)

// Severity is the weight of a diagnostic.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Remark
	Note
)

// String returns the word that stands before a message.
func (s Severity) String() string { return [...]string{"error", "warning", "remark", "note"}[s] }

// A Diagnostic is a located message. It is the error type of this module.
type Diagnostic struct {
	Severity Severity
	Loc      Location
	Message  string
	// Op, if not nil, is the operation at fault, which a report shows in a note.
	Op    *Operation
	Notes []*Diagnostic
}

// Errorf returns an error at a location.
func Errorf(loc Location, format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: loc, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a warning at a location, for [Context.Report].
func Warningf(loc Location, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: Warning, Loc: loc, Message: fmt.Sprintf(format, args...)}
}

// Errorf returns an error about op, whose message starts "'dialect.name' op ".
func (op *Operation) Errorf(format string, args ...any) *Diagnostic {
	return op.PlainErrorf("'%s' op %s", op.Name(), fmt.Sprintf(format, args...))
}

// PlainErrorf returns an error about op, whose message has no prefix.
func (op *Operation) PlainErrorf(format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: op.Loc(), Message: fmt.Sprintf(format, args...), Op: op}
}

// Notef adds a note and returns d.
func (d *Diagnostic) Notef(loc Location, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, &Diagnostic{Severity: Note, Loc: loc, Message: fmt.Sprintf(format, args...)})
	return d
}

// Error returns the first line of a report: file:line:column: severity: message.
func (d *Diagnostic) Error() string {
	return d.Loc.String() + ": " + d.Severity.String() + ": " + d.Message
}

// Diagnostics returns the diagnostics in err, which may join several, in order. Any other error becomes one at an unknown
// location.
func Diagnostics(err error) []*Diagnostic {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all []*Diagnostic
		for _, part := range joined.Unwrap() {
			all = append(all, Diagnostics(part)...)
		}
		return all
	}
	if d, ok := errors.AsType[*Diagnostic](err); ok {
		return []*Diagnostic{d}
	}
	return []*Diagnostic{{Message: err.Error()}}
}
