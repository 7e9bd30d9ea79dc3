package tool

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// A batchLog prints what there is to say about each input in the order of the inputs, whichever is done first. On a terminal
// it keeps a line of progress below that. Nothing can be done about a failure to write.
type batchLog struct {
	w          io.Writer
	inputs     []string
	onTerminal bool

	mutex   sync.Mutex
	entries []batchEntry
	printed int // entries
	done    int
	failed  []string
	drawn   time.Time // when the line of progress was written, or zero if it is not there
}

type batchEntry struct {
	done, succeeded bool
	messages        []byte
}

const eraseLine = "\r\x1b[K"

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func newBatchLog(w io.Writer, inputs []string) *batchLog {
	l := &batchLog{w: w, inputs: inputs, onTerminal: isTerminal(w), entries: make([]batchEntry, len(inputs))}
	l.draw()
	return l
}

// add records the end of the work on an input.
func (l *batchLog) add(input int, succeeded bool, messages []byte) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.entries[input] = batchEntry{true, succeeded, messages}
	l.done++
	for ; l.printed < len(l.entries) && l.entries[l.printed].done; l.printed++ {
		entry := &l.entries[l.printed]
		if !entry.succeeded {
			l.failed = append(l.failed, l.inputs[l.printed])
		}
		if len(entry.messages) > 0 {
			l.erase()
			_, _ = l.w.Write(entry.messages)
			entry.messages = nil
		}
	}
	l.draw()
}

// close removes the line of progress and returns the inputs that failed.
func (l *batchLog) close() []string {
	l.erase()
	return l.failed
}

func (l *batchLog) draw() {
	const interval = 100 * time.Millisecond
	if l.onTerminal && time.Since(l.drawn) >= interval {
		_, _ = fmt.Fprintf(l.w, "%s[%d/%d] files", eraseLine, l.done, len(l.inputs))
		l.drawn = time.Now()
	}
}

func (l *batchLog) erase() {
	if !l.drawn.IsZero() {
		_, _ = io.WriteString(l.w, eraseLine)
		l.drawn = time.Time{}
	}
}
