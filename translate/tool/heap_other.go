//go:build !linux

package tool

func useHugePages(int) {}
