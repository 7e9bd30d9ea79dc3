package tool_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/translate/standard"
	"github.com/goir-dev/goir/translate/tool"
)

func helpOf(t *testing.T, flag string) string {
	var text strings.Builder
	require.Zero(t, tool.Run(standard.Registry(), []string{"goir-translate", flag}, nil, &text, io.Discard))
	return text.String()
}

func TestHelpFitsTwoScreens(t *testing.T) {
	assert.LessOrEqual(t, strings.Count(helpOf(t, "--help"), "\n"), 64)
}

func TestEveryFlagIsOnAPage(t *testing.T) {
	pages := helpOf(t, "--help")
	for _, page := range regexp.MustCompile(`--help=[a-z]+`).FindAllString(pages, -1) {
		if page != "--help=all" {
			pages += helpOf(t, page)
		}
	}
	visible, _, found := strings.Cut(helpOf(t, "--help=all"), "\nOther:\n")
	require.True(t, found)
	for line := range strings.Lines(visible) {
		assert.Contains(t, pages, line)
	}
}
