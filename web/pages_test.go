package web

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/a-h/templ"
)

func TestAListingSaysHowLongAgoItWasEdited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const day = 24 * time.Hour
		for elapsed, want := range map[time.Duration]string{
			-time.Hour:       "just now", // The clock was put back.
			59 * time.Second: "just now",
			time.Minute:      "1 minute ago",
			23 * time.Hour:   "23 hours ago",
			29 * day:         "29 days ago",
		} {
			expect(t, elapsed.String(), Listing{Summary: Summary{UpdatedAt: time.Now().Add(-elapsed)}}.age(), want)
		}

		longAgo := time.Date(1999, time.March, 4, 12, 0, 0, 0, time.UTC)
		expect(t, "long ago", Listing{Summary: Summary{UpdatedAt: longAgo}}.age(), "4 Mar 1999")
	})
}

func TestAListingCountsWhatItHolds(t *testing.T) {
	expect(t, "with no track", Listing{}.contents(), "No track yet")
	expect(t, "with one", Listing{Summary: Summary{Tracks: 1, Stations: 2}}.contents(), "1 track · 2 stations · 0 trains")
}

func TestAMessageIsShownAsASentence(t *testing.T) {
	for want, page := range map[string]templ.Component{
		">That is not the token.<":   SignInPage(SignIn{Refusal: "that is not the token"}),
		">There is no such layout.<": ProblemPage(Problem{Message: "there is no such layout"}),
		">Éclair is in the bin.<":    ProblemPage(Problem{Message: "éclair is in the bin."}),
	} {
		var html strings.Builder
		must(t, page.Render(t.Context(), &html))
		expect(t, want, strings.Contains(html.String(), want), true)
	}
}

func TestTheFirstLayoutWithARideIsFeatured(t *testing.T) {
	layouts := []Listing{
		{Summary: Summary{ID: "no train", Stations: 2}},
		{Summary: Summary{ID: "no station", Trains: 1}},
		{Summary: Summary{ID: "first ride", Stations: 2, Trains: 1}},
		{Summary: Summary{ID: "second ride", Stations: 2, Trains: 1}},
	}

	featured, _ := Home{Layouts: layouts}.featured()
	expect(t, "featured", featured.ID, "first ride")
	_, found := Home{Layouts: layouts[:2]}.featured()
	expect(t, "found among those with none", found, false)
}
