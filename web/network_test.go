package web

import (
	"net/netip"
	"strings"
	"testing"
)

func TestTheNetworkSectionSaysWhetherOthersListThisServer(t *testing.T) {
	for address, want := range map[string]string{
		"127.0.0.1:81": "start it with <code>--listen 0.0.0.0:81</code>",
		"0.0.0.0:81":   "announced as “<bdi>Studio</bdi>”",
	} {
		var page strings.Builder
		section := network(Network{OwnName: "Studio", OwnAddress: netip.MustParseAddrPort(address)})
		if err := section.Render(t.Context(), &page); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(page.String(), want) {
			t.Errorf("at %s, %q is not in %s", address, want, page.String())
		}
	}
}
