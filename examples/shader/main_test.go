package main

import (
	"bytes"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

func TestShaderIsThatOfTheText(t *testing.T) {
	text, err := os.ReadFile("../../testdata/double.mlir")
	require.NoError(t, err)
	var want bytes.Buffer
	require.NoError(t, translate.Run(&want, ir.NewSource("double.mlir", text), nil, standard.Registry().Lookup("serialize-spirv")))
	binary, err := compile()
	require.NoError(t, err)
	assert.Equal(t, want.Bytes(), binary)
}

func TestShaderIsValidForVulkan(t *testing.T) {
	if _, err := exec.LookPath("spirv-val"); err != nil {
		t.Skip(err)
	}
	binary, err := compile()
	require.NoError(t, err)
	validate := exec.Command("spirv-val", "--target-env", "vulkan1.1", "-")
	validate.Stdin = bytes.NewReader(binary)
	out, err := validate.CombinedOutput()
	assert.NoError(t, err, "%s", out)
}
