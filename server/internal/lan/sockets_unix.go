//go:build unix

package lan

import "golang.org/x/sys/unix"

const errPortTaken = unix.EADDRINUSE

// sharePort sets two options: Linux needs the first to share between users, and macOS the second to share at all.
func sharePort(socket uintptr) error {
	if err := unix.SetsockoptInt(int(socket), unix.SOL_SOCKET, unix.SO_REUSEADDR, 1); err != nil {
		return err
	}
	return unix.SetsockoptInt(int(socket), unix.SOL_SOCKET, unix.SO_REUSEPORT, 1)
}
