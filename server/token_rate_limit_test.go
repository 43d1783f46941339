package server

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/monorail/monorail/server/internal/expect"
)

func (a *app) signInCookie(host string) *http.Cookie {
	a.t.Helper()
	reply := a.serve(a.request("GET /signin?token="+url.QueryEscape(token), "", headers{"Host": host}))
	cookie, err := http.ParseSetCookie(reply.Header().Get("Set-Cookie"))
	expect.NoError(a.t, err)
	return cookie
}

func TestWrongGuessesAtTheTokenAreSlowedAndLockNobodyElseOut(t *testing.T) {
	withApp(t, Options{Token: token}, func(t *testing.T, a *app) {
		cookie := a.signInCookie("localhost:8080")
		_, linkToken, err := a.server.guard.Share(t.Context(), a.id, "view", "")
		expect.NoError(t, err)

		const guesser, sameSubnet, other = "[2001:db8::1]:4000", "[2001:db8::2]:4000", "192.0.2.2:4000"
		status := func(address, line string, sent headers) int {
			request := a.request(line, "", sent)
			request.RemoteAddr = address
			return a.serve(request).Code
		}
		bearer := func(secret string) headers { return headers{"Authorization": "Bearer " + secret} }

		for guess := range 5 {
			expect.Equal(t, "a wrong bearer", status(guesser, getExport, bearer(fmt.Sprint(guess))), 401)
			expect.Equal(t, "a wrong sign-in", status(guesser, fmt.Sprint("GET /signin?token=x", guess), nil), 401)
		}
		expect.Equal(t, "the eleventh", status(guesser, getExport, bearer("wrong")), 429)
		expect.Equal(t, "a right one, which must look the same", status(sameSubnet, getExport, bearer(token)), 429)
		expect.Equal(t, "a right sign-in", status(guesser, "GET /signin?token="+url.QueryEscape(token), nil), 429)

		expect.Equal(t, "a browser that is signed in", status(guesser, getExport, headers{"Cookie": cookie.Name + "=" + cookie.Value}), 200)
		expect.Equal(t, "a share link", status(guesser, getExport, bearer(linkToken)), 200)
		expect.Equal(t, "another address", status(other, getExport, bearer(token)), 200)

		elapse(time.Second)
		expect.Equal(t, "a second later", status(guesser, getExport, bearer(token)), 200)
		expect.Equal(t, "the one guess that it gained", status(guesser, getExport, bearer("wrong")), 401)
		expect.Equal(t, "the next", status(guesser, getExport, bearer("another")), 429)
	})
}

func TestAScriptThatRepeatsAnOldTokenLocksNobodyOut(t *testing.T) {
	withApp(t, Options{Token: token}, func(t *testing.T, a *app) {
		for range 100 {
			expect.Equal(t, "the old one", a.serve(a.request(getExport, "", headers{"Authorization": "Bearer old"})).Code, 401)
		}
		a.sendAsOwner(getExport, "", 200)
	})
}

func TestNoCookieIsAWayToTryTokens(t *testing.T) {
	const plain = "a-token-that-fits-a-cookie"
	withApp(t, Options{Token: plain}, func(t *testing.T, a *app) {
		session, err := http.ParseSetCookie(a.send("GET /signin?token="+plain, "").Header().Get("Set-Cookie"))
		expect.NoError(t, err)
		for _, name := range []string{session.Name, "monorail_view", "monorail_edit"} {
			expect.Equal(t, name, a.serve(a.request(getExport, "", headers{"Cookie": name + "=" + plain})).Code, 401)
		}
	})
}

func TestEachServerOnAHostHasItsOwnCookieAndKeepsIt(t *testing.T) {
	names := map[string]bool{}
	for range 2 {
		withApp(t, Options{Token: token}, func(_ *testing.T, a *app) {
			names[a.signInCookie("localhost:8080").Name] = true
			names[a.signInCookie("localhost:8081").Name] = true
			a.restart()
			names[a.signInCookie("localhost:8080").Name] = true
		})
	}
	expect.Equal(t, "names for two folders on two ports", len(names), 4)
}
