// Package lower takes the higher dialects down to the llvm dialect. The single passes are in the packages below it.
package lower
