package tool

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// arity says whether a flag takes a value.
type arity uint8

const (
	noValue       arity = iota
	optionalValue       // only after "="
	requiredValue       // after "=" or as the next argument
)

// An option is a flag of the command. It implements cli.Flag with the syntax and the error texts of LLVM's tools.
type option struct {
	name, description string
	topic             topic
	arity             arity
	// placeholder stands for the value in the help.
	placeholder string
	// choices are the values that a shell offers, if there is a fixed list.
	choices []string
	// implied is the value of a flag that is given without one.
	implied string
	// set takes a value, and returns what is wrong with it or "".
	set func(value string) (problem string)

	command *command
	given   bool
}

// Names implements cli.Flag.
func (o *option) Names() []string { return []string{o.name} }

// IsSet implements cli.Flag.
func (o *option) IsSet() bool { return o.given }

// Apply implements cli.Flag. A bad value does not stop the parse, so that one run reports all the mistakes.
func (o *option) Apply(flags *flag.FlagSet) error {
	flags.Func(o.name, o.description, func(value string) error {
		o.given = true
		if problem := o.set(value); problem != "" {
			o.misuse(problem)
		}
		return nil
	})
	return nil
}

// String implements cli.Flag: it returns the line of help, with a tab before the description.
func (o *option) String() string {
	synopsis := dashed(o.name)
	switch {
	case o.arity == requiredValue:
		synopsis += " " + o.placeholder
	case o.placeholder != "":
		synopsis += "[=" + o.placeholder + "]"
	}
	return synopsis + "\t" + o.description
}

func (o *option) misuse(problem string) {
	o.command.misuse("for the %s option: %s", dashed(o.name), problem)
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

func boolOption(name, description string, set func(bool)) *option {
	return &option{name: name, description: description, arity: optionalValue, set: func(value string) string {
		switch value {
		case "", "1", "true", "True", "TRUE":
			set(true)
		case "0", "false", "False", "FALSE":
			set(false)
		default:
			return fmt.Sprintf("'%s' is invalid value for boolean argument! Try 0 or 1", value)
		}
		return ""
	}}
}

func stringOption(name, placeholder, description string, set func(string)) *option {
	return &option{name: name, description: description, arity: requiredValue, placeholder: placeholder,
		set: func(value string) string {
			set(value)
			return ""
		}}
}

// choiceOption returns a flag with two values, and sets *isOther to whether it has the one that is not the default.
func choiceOption(name, description, usual, other string, isOther *bool) *option {
	return enumOption(name, description, []string{usual, other}, func(i int) { *isOther = i == 1 })
}

// enumOption returns a flag that takes one of some words, and passes its index to set.
func enumOption(name, description string, choices []string, set func(int)) *option {
	return &option{name: name, description: description, arity: requiredValue, placeholder: strings.Join(choices, "|"),
		choices: choices, set: func(value string) string {
			i := slices.Index(choices, value)
			if i < 0 {
				return unknownChoice(value)
			}
			set(i)
			return ""
		}}
}

func unknownChoice(value string) string { return "Cannot find option named '" + value + "'!" }

func uintOption(name, description string, set func(uint)) *option {
	return numberOption(name, description, "uint", strconv.ParseUint, set)
}

func intOption(name, description string, set func(int)) *option {
	return numberOption(name, description, "long", strconv.ParseInt, set)
}

func numberOption[T int | uint, Wide int64 | uint64](name, description, kind string, parse func(string, int, int) (Wide, error), set func(T)) *option {
	return &option{name: name, description: description, arity: requiredValue, placeholder: "N", set: func(value string) string {
		n, err := parse(value, 0, strconv.IntSize)
		if err != nil {
			return fmt.Sprintf("'%s' value invalid for %s argument!", value, kind)
		}
		set(T(n))
		return ""
	}}
}

// into returns a setter of *p.
func into[T any](p *T) func(T) { return func(value T) { *p = value } }
