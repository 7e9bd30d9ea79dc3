// Package verified lets a standard translation spare its result a second verification. That of any other translation is
// always verified.
package verified

import "github.com/goir-dev/goir/ir"

// A Root is an operation of any kind that has passed [ir.Verify].
type Root struct{ Operation *ir.Operation }

// OpName returns "", which stands for every kind.
func (Root) OpName() string { return "" }
