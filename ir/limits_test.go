package ir

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLimits(t *testing.T) {
	for l := range numLimits {
		var limits Limits
		require.NoError(t, limits.Check(l, l.Default()))
		require.ErrorContains(t, limits.Check(l, l.Default()+1), "--"+l.String()+" raises it")

		require.Error(t, limits.Set(l, 0))
		require.Error(t, limits.Set(l, l.Ceiling()+1))
		assert.Equal(t, l.Default(), limits.Of(l))

		require.NoError(t, limits.Set(l, l.Ceiling()))
		require.NoError(t, limits.Check(l, l.Ceiling()))
		require.ErrorContains(t, limits.Exceeded(l), "the most that --"+l.String()+" allows")
	}
}
