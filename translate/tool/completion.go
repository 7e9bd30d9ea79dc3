package tool

import (
	"fmt"
	"strings"
)

func (c *command) completionOption() *option {
	return enumOption("completion", "print the script that completes flags in a shell", []string{"bash", "zsh", "fish"},
		func(shell int) { c.question = []question{c.bashCompletion, c.zshCompletion, c.fishCompletion}[shell] })
}

// summaryOf returns the first line of what the help says about a flag.
func (c *command) summaryOf(o *option) string {
	text := o.description
	if o.topic == passesTopic {
		fresh, _ := c.passes.registry().New(o.name, "") // The name is registered, and there are no options to get wrong.
		text = fresh.Summary
	}
	text, _, _ = strings.Cut(text, "\n")
	return text
}

// shellQuoted returns text as one word of bash or zsh.
func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// completionFunction returns a name for the shell function of this command.
func (c *command) completionFunction() string {
	return "_" + strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, c.name)
}

// bashScript takes the function's name, the flags, the cases for their values, and the command. Bash makes "=" a word of its
// own, and falls back on file names when there is no reply.
const bashScript = `%[1]s() {
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD-1]} candidates=() candidate
  if [[ $word == = ]]; then
    flag+== word=
  elif [[ $flag == = ]]; then
    flag=${COMP_WORDS[COMP_CWORD-2]}=
  fi
  case $flag in
%[3]s    *) [[ $word == -* ]] && candidates=(%[2]s) ;;
  esac
  COMPREPLY=()
  for candidate in "${candidates[@]}"; do
    if [[ $candidate == "$word"* ]]; then COMPREPLY+=("$candidate"); fi
  done
}
complete -o default -F %[1]s %[4]s
`

func (c *command) bashCompletion() string {
	var flags []string
	var cases strings.Builder
	for _, o := range c.flags {
		flags = append(flags, shellQuoted(dashed(o.name)))
		if len(o.choices) == 0 {
			continue
		}
		pattern := shellQuoted(dashed(o.name) + "=")
		if o.arity == requiredValue {
			pattern += "|" + shellQuoted(dashed(o.name))
		}
		fmt.Fprintf(&cases, "    %s) candidates=(%s) ;;\n", pattern, strings.Join(o.choices, " "))
	}
	return fmt.Sprintf(bashScript, c.completionFunction(), strings.Join(flags, " "), cases.String(), shellQuoted(c.name))
}

// zshScript takes the function's name, the specifications of the flags, and the command, bare and quoted. It works both from
// a file in fpath and when sourced.
const zshScript = `#compdef %[3]s
%[1]s() {
  _arguments -S \
%[2]s    '*:input:_files'
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then %[1]s "$@"; else compdef %[1]s %[4]s; fi
`

func (c *command) zshCompletion() string {
	escape := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, ":", `\:`).Replace
	var specs strings.Builder
	for _, o := range c.flags {
		action := "_files"
		if len(o.choices) > 0 {
			action = "(" + strings.Join(o.choices, " ") + ")"
		}
		name, summary := "*"+escape(dashed(o.name)), "["+escape(c.summaryOf(o))+"]"
		spec := name + summary
		switch {
		case o.arity == requiredValue:
			spec = name + "=" + summary + ":" + escape(o.placeholder) + ":" + action
		case len(o.choices) > 0:
			spec = name + "=-" + summary + "::" + escape(o.placeholder) + ":" + action
		}
		specs.WriteString("    " + shellQuoted(spec) + " \\\n")
	}
	bare, _, _ := strings.Cut(c.name, "\n")
	return fmt.Sprintf(zshScript, c.completionFunction(), specs.String(), bare, shellQuoted(c.name))
}

func (c *command) fishCompletion() string {
	escape := strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace
	var script strings.Builder
	for _, o := range c.flags {
		kind := "-l"
		if len(o.name) == 1 {
			kind = "-o" // Unlike -s, it neither groups nor takes a value that is glued on.
		}
		fmt.Fprintf(&script, "complete -c '%s' %s '%s' -d '%s'", escape(c.name), kind, escape(o.name), escape(c.summaryOf(o)))
		if o.arity == requiredValue {
			script.WriteString(" -r")
		}
		if len(o.choices) > 0 {
			fmt.Fprintf(&script, " -f -a '%s'", strings.Join(o.choices, " "))
		}
		script.WriteByte('\n')
	}
	return script.String()
}
