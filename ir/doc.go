// Package ir is MLIR's in-memory form: operations that hold regions of blocks of operations, the values that they define
// and use, and the types, attributes and locations that describe them.
//
// Any [Operation] can be the root of a tree; nothing here assumes a module.
//
// Types and attributes are immutable and uniqued by a [Context], so == compares them, and any number of goroutines may
// create them. Operations are made by a [Builder], one for each goroutine. Operations that are isolated from above share
// no mutable state, so different goroutines may work inside different ones.
package ir
