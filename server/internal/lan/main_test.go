package lan

import (
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

func hello(id, name string, port uint16) announcement {
	return announcement{Version: formatVersion, ID: id, Name: name, Port: port}
}

func goodbye(a announcement) announcement {
	a.Leaving = true
	return a
}

// lines shows each server as its name and its link.
func lines(servers []Server) (shown []string) {
	for _, server := range servers {
		shown = append(shown, server.Name+" "+server.URL())
	}
	return shown
}
