package tool_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/goir-dev/goir/translate/tool"
)

// shell returns a command that runs in a directory which holds the files "in" and "out".
func shell(t *testing.T, input, script string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "sh", "-c", script)
	command.Dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(command.Dir, "in"), []byte(input), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(command.Dir, "out"), []byte("old"), 0o666))
	return command
}

func assertUntouched(t *testing.T, directory string) {
	files := filesIn(t, directory)
	assert.Len(t, files, 2)
	assert.Equal(t, "old", files["out"])
}

// stall starts a command and returns its standard error, on which it is blocked with its draft written.
func stall(t *testing.T, script string) (*exec.Cmd, io.ReadCloser) {
	command := shell(t, "WARN("+strings.Repeat("x", 300_000)+")", script) // more than the pipe and the output buffer hold
	stderr, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	_, err = stderr.Read(make([]byte, 1))
	require.NoError(t, err)
	require.Len(t, filesIn(t, command.Dir), 3)
	return command, stderr
}

func TestSignalLeavesNoDraft(t *testing.T) {
	for _, ending := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(ending.String(), func(t *testing.T) {
			if signal.Ignored(ending) {
				t.Skip("the command would inherit that the signal is ignored")
			}
			command, _ := stall(t, "exec probe --echo in -o out")
			require.NoError(t, command.Process.Signal(ending))
			require.Error(t, command.Wait())
			assert.Equal(t, ending, command.ProcessState.Sys().(syscall.WaitStatus).Signal())
			assertUntouched(t, command.Dir)
		})
	}
}

func TestIgnoredSignalAndClosedStderrStopNothing(t *testing.T) {
	command, stderr := stall(t, "trap '' HUP; exec probe --echo in -o out")
	require.NoError(t, command.Process.Signal(syscall.SIGHUP))
	require.NoError(t, stderr.Close())
	require.NoError(t, command.Wait())
	files := filesIn(t, command.Dir)
	assert.Len(t, files, 2)
	assert.True(t, files["in"] == files["out"])
}

func TestClosedStderrDoesNotStopASmallRun(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, reader.Close())
	command := shell(t, "WARN(x)", "exec probe --echo in -o out")
	command.Stderr = writer
	require.NoError(t, command.Run())
	require.NoError(t, writer.Close())
	assert.Equal(t, map[string]string{"in": "WARN(x)", "out": "WARN(x)"}, filesIn(t, command.Dir))
}

func TestFullDiskKeepsTheOldFile(t *testing.T) {
	command := shell(t, strings.Repeat("x", 100_000), "ulimit -f 8; exec probe --echo in -o out")
	stderr, err := command.CombinedOutput()
	require.Error(t, err)
	assert.Equal(t, "cannot write output file 'out': File too large\n", string(stderr))
	assertUntouched(t, command.Dir)
}

func TestReaderThatLeavesEarly(t *testing.T) {
	for _, output := range []string{"-", "/dev/stdout"} {
		got, err := shell(t, strings.Repeat("x", 200_000), "probe --echo in -o "+output+" | head -c 3").CombinedOutput()
		require.NoError(t, err)
		assert.Equal(t, "xxx", string(got), output)
	}
}

func TestProgressOnATerminal(t *testing.T) {
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "1")
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	require.NoError(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err := os.OpenFile(fmt.Sprintf("/dev/pts/%d", number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)

	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("in", []byte("WARN(hm)"), 0o666))
	assert.Equal(t, 0, tool.Run(probeRegistry(), []string{"probe", "--echo", "in", "--output-dir=."}, nil, io.Discard, terminal))
	require.NoError(t, terminal.Close())
	shown, _ := io.ReadAll(screen) // A closed terminal is an error, not an end.
	require.NoError(t, screen.Close())
	assert.Equal(t, "\r\x1b[K[0/1] files\r\x1b[Kin:1:1: warning: hm\nWARN(hm)\n^\n\r\x1b[K[1/1] files\r\x1b[K",
		string(bytes.ReplaceAll(shown, []byte("\r\n"), []byte("\n"))))
}
