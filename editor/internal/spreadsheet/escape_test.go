package spreadsheet

import "testing"

func TestANameStaysTextInASpreadsheet(t *testing.T) {
	converted := []string{"=A1", "+1", "-1", "@x", "\t=A1", " =A1", "＝A1", "1/2", "1e5", "12:30", "TRUE", "March 3", "SEPT2"}
	for _, name := range converted {
		if got := Text(name); got != "'"+name || Name(got) != name {
			t.Errorf("%q is written as %q", name, got)
		}
	}
	for _, name := range []string{"", "Docks", "Market 3", "May Street", "Östra", "駅", "Platform 9-3"} {
		if got := Text(name); got != name {
			t.Errorf("%q is written as %q", name, got)
		}
	}
}
