package engine

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate keeps the user's Ctrl-C from the engine, where it would look like a death.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func killGroup(p *os.Process) { _ = p.Kill() }
