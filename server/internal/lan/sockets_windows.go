package lan

import "golang.org/x/sys/windows"

const errPortTaken = windows.WSAEADDRINUSE

func sharePort(socket uintptr) error {
	return windows.SetsockoptInt(windows.Handle(socket), windows.SOL_SOCKET, windows.SO_REUSEADDR, 1)
}
