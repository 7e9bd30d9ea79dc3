package pass

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An Option binds a key in a pass's text to a variable, whose value beforehand is the default.
type Option struct {
	Name, Summary string
	// set reads a value without the braces or quotes around it.
	set func(r *reader, text string) error
	// get returns the value's text, or false for a list that is empty as by default, which is not printed.
	get func() (string, bool)
	// pipelines, if not nil, returns those that the value holds.
	pipelines func() []*Pipeline
}

// Value returns the text of the option's value.
func (o Option) Value() string {
	text, _ := o.get()
	return text
}

// Func returns an option of any type, given how to read and write it.
func Func[T any](v *T, name, summary string, parse func(string) (T, error), format func(T) string) Option {
	return scalar(v, name, summary, func(_ *reader, text string) (T, error) { return parse(text) }, format)
}

// List returns an option that is written a,b or {a,b}, given how to read and write an element.
func List[T any](v *[]T, name, summary string, parse func(string) (T, error), format func(T) string) Option {
	return list(v, name, summary, func(_ *reader, text string) (T, error) { return parse(text) },
		func(element T) string { return quote(format(element)) })
}

// Bool returns an option that is true or false. Its key alone means true.
func Bool(v *bool, name, summary string) Option {
	return Func(v, name, summary, parseBool, strconv.FormatBool)
}

// Integer is the types that [Int] and [Ints] take.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64
}

// Int returns an option that is a whole number.
func Int[T Integer](v *T, name, summary string) Option {
	return Func(v, name, summary, parseInt[T], formatInt[T])
}

// Ints returns an option that is a list of whole numbers.
func Ints[T Integer](v *[]T, name, summary string) Option {
	return List(v, name, summary, parseInt[T], formatInt[T])
}

// String returns an option that is any text.
func String(v *string, name, summary string) Option {
	return Func(v, name, summary, parseString, formatString)
}

// Strings returns an option that is a list of texts.
func Strings(v *[]string, name, summary string) Option {
	return List(v, name, summary, parseString, formatString)
}

// Enum returns an option whose value i is spelled cases[i].
func Enum[T ~int | ~uint8 | ~uint32](v *T, name, summary string, cases ...string) Option {
	parse := func(text string) (T, error) {
		if i := slices.Index(cases, text); i >= 0 {
			return T(i), nil
		}
		return 0, fmt.Errorf("'%s' is none of %s", text, strings.Join(cases, ", "))
	}
	return Func(v, name, summary, parse, func(value T) string { return cases[value] })
}

// Passes returns an option that is a pipeline for [Any] operation, written without its anchor. *v must not be nil.
func Passes(v **Pipeline, name, summary string) Option {
	parse := func(r *reader, text string) (*Pipeline, error) {
		p := NewPipeline(Any)
		return p, r.elements(p, text)
	}
	o := scalar(v, name, summary, parse, func(p *Pipeline) string { return string(p.appendElements(nil, compact)) })
	o.pipelines = func() []*Pipeline { return []*Pipeline{*v} }
	return o
}

// Pipelines returns an option that is a list of pipelines, each with its anchor.
func Pipelines(v *[]*Pipeline, name, summary string) Option {
	o := list(v, name, summary, (*reader).anchored, (*Pipeline).String)
	o.pipelines = func() []*Pipeline { return *v }
	return o
}

func scalar[T any](v *T, name, summary string, parse func(*reader, string) (T, error), format func(T) string) Option {
	set := func(r *reader, text string) error {
		value, err := parse(r, unquote(text))
		if err == nil {
			*v = value
		}
		return err
	}
	return Option{Name: name, Summary: summary, set: set, get: func() (string, bool) { return quote(format(*v)), true }}
}

func list[T any](v *[]T, name, summary string, parse func(*reader, string) (T, error), format func(T) string) Option {
	hasDefault := len(*v) > 0
	given := false // the first use of the key replaces the default, and later ones add to it
	set := func(r *reader, text string) error {
		if !given {
			*v, given = nil, true
		}
		for text = unquote(text); text != ""; {
			end := indexOutside(text, ",", true)
			value, err := parse(r, unquote(text[:end]))
			if err != nil {
				return err
			}
			*v, text = append(*v, value), text[min(end+1, len(text)):]
		}
		return nil
	}
	get := func() (string, bool) {
		texts := make([]string, len(*v))
		for i, element := range *v {
			if texts[i] = format(element); texts[i] == "" {
				texts[i] = "{}"
			}
		}
		return "{" + strings.Join(texts, ",") + "}", len(texts) > 0 || hasDefault
	}
	return Option{Name: name, Summary: summary, set: set, get: get}
}

func parseBool(text string) (bool, error) {
	switch text {
	case "", "true", "True", "TRUE", "1":
		return true, nil
	case "false", "False", "FALSE", "0":
		return false, nil
	}
	return false, fmt.Errorf("'%s' is neither true nor false", text)
}

func parseInt[T Integer](text string) (T, error) {
	if n, err := strconv.ParseUint(text, 0, 64); err == nil && T(n) >= 0 && uint64(T(n)) == n {
		return T(n), nil
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil && T(n) < 0 && n < 0 && int64(T(n)) == n {
		return T(n), nil
	}
	return 0, fmt.Errorf("'%s' is not an integer in the option's range", text)
}

func formatInt[T Integer](n T) string { return fmt.Sprintf("%d", n) }

func parseString(text string) (string, error) { return text, nil }

func formatString(text string) string { return text }

const spaces = " \t\n\v\f\r"

// indexOutside returns the index of the first of the bytes in stops that is outside quotes and braces, and outside
// parentheses too if those count, or else the length of text.
func indexOutside(text, stops string, parentheses bool) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(stops, c) >= 0:
			return i
		case c == '{' || c == '(' && parentheses:
			depth++
		case (c == '}' || c == ')' && parentheses) && depth > 0:
			depth--
		case c == '"' || c == '\'':
			i += 1 + strings.IndexByte(text[i+1:], c) // a lone quote is an ordinary byte
		}
	}
	return len(text)
}

// unquote takes the spaces, and then one pair of quotes or braces, from around text.
func unquote(text string) string {
	text = strings.Trim(text, spaces)
	if len(text) < 2 {
		return text
	}
	rest := text[1:]
	end := -1
	switch text[0] {
	case '{':
		end = indexOutside(rest, "}", false)
	case '"', '\'':
		end = strings.IndexByte(rest, text[0])
	}
	if end != len(rest)-1 {
		return text
	}
	return strings.Trim(rest[:end], spaces)
}

// quote wraps a value that would otherwise not be read back as one.
func quote(text string) string {
	if !strings.ContainsAny(text, spaces+`,{}"'`) {
		return text
	}
	for _, pair := range [...]string{"{}", `""`, "''"} {
		wrapped := pair[:1] + text + pair[1:]
		// What follows may hold a quote, which must not pair with one in text.
		if unquote(wrapped) == text && indexOutside(wrapped+` "'`, " ", false) == len(wrapped) {
			return wrapped
		}
	}
	return "{" + text + "}"
}

// setOptions reads key=value pairs that spaces separate.
func (r *reader) setOptions(options []Option, text string) error {
	for text = strings.TrimLeft(text, spaces); text != ""; text = strings.TrimLeft(text, spaces) {
		end := indexOutside(text, spaces, false)
		key, value, _ := strings.Cut(text[:end], "=")
		text = text[end:]
		i := slices.IndexFunc(options, func(o Option) bool { return o.Name == key })
		if i < 0 {
			names := make([]string, len(options))
			for j, o := range options {
				names[j] = o.Name
			}
			return errors.New("<Pass-Options-Parser>: no such option " + key + suggestion(key, names))
		}
		if err := options[i].set(r, value); err != nil {
			return fmt.Errorf("<Pass-Options-Parser>: for the option %s: %s", key, messageOf(err))
		}
	}
	return nil
}

// appendOptions appends {key=value ...}, sorted by key, unless there are no options.
func appendOptions(dst []byte, options []Option) []byte {
	if len(options) == 0 {
		return dst
	}
	dst = append(dst, '{')
	for i, o := range slices.SortedFunc(slices.Values(options), func(a, b Option) int { return strings.Compare(a.Name, b.Name) }) {
		if i > 0 {
			dst = append(dst, ' ')
		}
		if text, shown := o.get(); shown {
			dst = append(dst, o.Name+"="+text...)
		}
	}
	return append(dst, '}')
}
