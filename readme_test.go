package goir_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/translate/standard"
	"github.com/goir-dev/goir/translate/tool"
)

func readText(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestReadmeCodeIsCompiled(t *testing.T) {
	compiled := oneLine(readText(t, "example_test.go") + readText(t, "extend_test.go"))
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(readText(t, "README.md"), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.Contains(t, compiled, oneLine(block[1]))
	}
}

func TestReadmeCommandsSucceed(t *testing.T) {
	commands := regexp.MustCompile(`(?m)^go run \./cmd/(goir-translate .*?)(?: -o \S+)?$`).FindAllStringSubmatch(readText(t, "README.md"), -1)
	require.NotEmpty(t, commands)
	for _, command := range commands {
		var stdout, stderr strings.Builder
		assert.Zero(t, tool.Run(standard.Registry(), strings.Fields(command[1]), nil, &stdout, &stderr), command[1])
		assert.Empty(t, stderr.String(), command[1])
		assert.NotEmpty(t, stdout.String(), command[1])
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	var help strings.Builder
	require.Zero(t, tool.Run(standard.Registry(), []string{"goir-translate", "--help-hidden"}, nil, &help, &help))
	flags := regexp.MustCompile(`(?m)^  (-[-\w]+)`).FindAllStringSubmatch(help.String(), -1)
	require.NotEmpty(t, flags)
	manual := ""
	for _, page := range []string{"command-line", "builds", "bytecode", "limits", "passes", "lowering"} {
		manual += readText(t, "docs/"+page+".md")
	}
	for _, flag := range flags {
		assert.True(t, regexp.MustCompile("`"+flag[1]+"[` =[]").MatchString(manual), "the manual lacks %s", flag[1])
	}
}
