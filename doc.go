// Package goir is MLIR's translation layer in pure Go. This package holds no code; start from one of these:
//
//   - [github.com/goir-dev/goir/translate/standard] has the translations of the goir-translate command, and extends
//     them with dialects of your own;
//   - [github.com/goir-dev/goir/translate] runs them, and defines new ones;
//   - [github.com/goir-dev/goir/translate/tool] puts a command line around them;
//   - [github.com/goir-dev/goir/ir] is the IR, and [github.com/goir-dev/goir/ir/asm] its text.
package goir
