// Package ir is MLIR's in-memory form: operations that hold regions of blocks of operations, the values that they define
// and use, and the types, attributes and locations that describe them.
//
// Any [Operation] can be the root of a tree; nothing here assumes a module.
//
// Types and attributes are immutable and uniqued by a [Context], so == compares them, and any number of goroutines may
// create them. Operations are made by a [Builder], one for each goroutine. Operations that are isolated from above share
// no mutable state, so different goroutines may work inside different ones.
//
// # Where to start
//
//   - To read and change IR: [Operation], [Value], [Block] and [Region], and the typed views of the packages under ir/dialect.
//   - To make IR: [NewContext] and [NewBuilder], the Build functions of a dialect, and then [Verify].
//   - To define a dialect: [Dialect] and [OpDef]; [RecordDef] or [Unique] for its types and attributes; [OpInfo] for its hooks.
//   - To report a fault: [Diagnostic].
//   - To write a fast reader of a format of your own: [Source], [Arena] and [FilePositions].
package ir
