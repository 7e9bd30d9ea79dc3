package tool

import (
	"math/rand/v2"
	"os"
	"os/signal"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A draftSet knows the unfinished files of a run, so that an interrupt leaves none behind.
type draftSet struct {
	catchesSignals bool
	catching       sync.Once

	// running is held for reading while a draft is made or ended, and for writing once the process is interrupted.
	running sync.RWMutex
	names   sync.Map
}

// guard makes a signal remove the drafts. It starts two threads, a tenth of a small run's time, so it is not called for a
// draft that is written and renamed at once.
func (s *draftSet) guard() {
	if s.catchesSignals {
		s.catching.Do(s.catchSignals)
	}
}

// surviveClosedPipes keeps a warning to a closed standard error from ending the process.
func (s *draftSet) surviveClosedPipes() {
	if s.catchesSignals {
		signal.Ignore(syscall.SIGPIPE)
	}
}

// create makes a draft beside target.
func (s *draftSet) create(target string) (*os.File, error) {
	s.running.RLock()
	defer s.running.RUnlock()
	// Unlike os.CreateTemp, this gives a new file the permissions that the umask asks for.
	name := sibling(target, ".goir-"+strconv.FormatUint(rand.Uint64(), 36)+".tmp")
	file, err := openFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		s.names.Store(name, file)
	}
	return file, err
}

func (s *draftSet) rename(name, target string) error {
	s.running.RLock()
	defer s.running.RUnlock()
	err := os.Rename(name, target)
	if err == nil {
		s.names.Delete(name)
	}
	return err
}

func (s *draftSet) remove(name string) {
	s.running.RLock()
	defer s.running.RUnlock()
	_ = os.Remove(name) // The output is as it should be in any case.
	s.names.Delete(name)
}

func (s *draftSet) catchSignals() {
	s.surviveClosedPipes()
	caught := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) { // as under nohup
			signal.Notify(caught, ending)
		}
	}
	go func() {
		ending := <-caught
		s.running.Lock()
		for name, file := range s.names.Range {
			if os.Remove(name.(string)) != nil { // Windows keeps an open file.
				_ = file.(*os.File).Close()
				_ = os.Remove(name.(string))
			}
		}
		dieOf(ending)
	}()
}

// dieOf ends the process by a signal where that is possible, since that is how a shell or make knows to stop too.
func dieOf(ending os.Signal) {
	signal.Reset(ending)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(ending) == nil {
		time.Sleep(time.Second)
	}
	os.Exit(1)
}
