//go:build unix

package engine

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the engine a process group of its own, so that the user's
// Ctrl-C reaches only us and does not look like the engine's death.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// killGroup also ends the real engine behind a wrapper script.
func killGroup(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
