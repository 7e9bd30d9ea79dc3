package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestGeneratedTableIsCurrent(t *testing.T) {
	want, err := generate()
	require.NoError(t, err)
	got, err := os.ReadFile("../../../ir/dialect/spirvx/ops_gen.go")
	require.NoError(t, err)
	require.True(t, string(want) == string(got), "run go generate ./ir/dialect/spirvx")
}
