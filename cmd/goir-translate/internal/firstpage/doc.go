// Package firstpage has the heap of a starting process go on in one huge page, on Linux and unless GOGC is set. That spares
// a small run a third of its page faults, and a tenth of its time.
//
// The initializers of the libraries allocate as much as a small translation does, so the work is done on import. Go runs
// initializers in the order of their import paths, as far as imports allow; this package imports little, to be early.
package firstpage
