package tool

import "runtime"

// growStack makes room for a usual translation while the stack is shallow. To move a stack, the runtime reads the tables of
// each function on it, which takes a small run dozens of page faults. Callers pass false, so the room is not touched.
//
//go:noinline
func growStack(touch bool) {
	if touch {
		var room [40 << 10]byte
		runtime.KeepAlive(&room)
	}
}
