// Profile writes the CPU profile that guides the compiler's optimization of goir-translate.
//
// Usage:
//
//	go run ./internal/gen/profile OUTPUT < COMMANDS
//
// Each line of COMMANDS holds the arguments of one run of the command, separated by tabs. scripts/renew-pgo calls it.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strings"
	"time"

	"github.com/goir-dev/goir/translate/standard"
	"github.com/goir-dev/goir/translate/tool"
)

// share is how long each command is repeated, so that all weigh the same.
const share = 1500 * time.Millisecond

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: profile OUTPUT < COMMANDS")
	}
	profile, err := record(os.Stdin)
	if err == nil {
		err = os.WriteFile(os.Args[1], profile, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func record(commands io.Reader) ([]byte, error) {
	debug.SetGCPercent(-1) // as in the command, which seldom lives to collect
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(commands)
	for lines.Scan() {
		args := append([]string{"goir-translate"}, strings.Split(lines.Text(), "\t")...)
		for start := time.Now(); time.Since(start) < share; runtime.GC() {
			var messages bytes.Buffer
			if tool.Run(standard.Registry(), args, nil, io.Discard, &messages) != 0 {
				return nil, fmt.Errorf("%s: %s", lines.Text(), &messages)
			}
		}
	}
	pprof.StopCPUProfile()
	return profile.Bytes(), lines.Err()
}
