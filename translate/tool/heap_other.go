//go:build !linux

package tool

func useHugePages(int) {}

func memoryAtHand() uint64 { return 0 }
