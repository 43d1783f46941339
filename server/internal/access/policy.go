// Package access decides who may talk to the server.
package access

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/monorail/monorail/editor/fault"
)

const (
	cookieName = "monorail_token"
	cookieLife = 90 * 24 * time.Hour
)

// Policy is the server's rules. The zero value is for a designer's own machine:
// loopback names only, and no login.
type Policy struct {
	// Token, unless it is empty, is needed for everything but the public routes.
	Token string
	// Hosts are further names by which the server may be reached.
	Hosts []string
	// AnyAddress admits every IP address as a host, for a server beyond loopback.
	// Only a name can be rebound by a foreign page.
	AnyAddress bool
}

// CheckSource refuses a request that another web page made, or that came by a
// name which is not this server's, as it does after DNS rebinding.
func (p Policy) CheckSource(r *http.Request) error {
	if !p.knowsHost(r.Host) {
		return fault.Forbidden.Errorf("this server does not answer to the host %.100q; add it with --host", r.Host)
	}

	if origin := r.Header.Get("Origin"); origin != "" {
		parsed, err := url.Parse(origin)
		if err != nil || !strings.EqualFold(parsed.Host, r.Host) {
			return fault.Forbidden.Errorf("requests from the origin %.100q are not allowed", origin)
		}
	}

	// A proxy makes strangers look like loopback.
	if p.Token == "" && isProxied(r.Header) {
		return fault.Forbidden.Errorf("a request through a proxy needs the server to have MONORAIL_TOKEN set")
	}
	return nil
}

func (p Policy) knowsHost(hostAndPort string) bool {
	host := withoutPort(hostAndPort)
	if address, err := netip.ParseAddr(host); err == nil && (p.AnyAddress || address.IsLoopback()) {
		return true
	}
	matches := func(name string) bool { return strings.EqualFold(withoutPort(name), host) }
	return matches("localhost") || slices.ContainsFunc(p.Hosts, matches)
}

func withoutPort(hostAndPort string) string {
	return (&url.URL{Host: hostAndPort}).Hostname()
}

func isProxied(header http.Header) bool {
	for name := range header {
		if name == "Forwarded" || strings.HasPrefix(name, "X-Forwarded-") {
			return true
		}
	}
	return false
}

// CheckToken refuses a request that has the token neither as a bearer nor in a cookie.
func (p Policy) CheckToken(r *http.Request) error {
	scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if p.Token == "" || strings.EqualFold(scheme, "Bearer") && p.isToken(bearer) {
		return nil
	}
	if cookie, err := r.Cookie(cookieName); err == nil {
		if token, err := url.QueryUnescape(cookie.Value); err == nil && p.isToken(token) {
			return nil
		}
	}
	return fault.Unauthorized.Errorf("this server needs its token, as Authorization: Bearer or from its sign-in link")
}

// SignIn gives a browser that knows the token a cookie for it.
func (p Policy) SignIn(w http.ResponseWriter, r *http.Request, token string) error {
	if p.Token == "" {
		return nil
	}
	if !p.isToken(token) {
		return fault.Unauthorized.Errorf("that is not this server's token")
	}
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: url.QueryEscape(token), Path: "/", MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
	return nil
}

// isToken compares hashes, so that not even the token's length shows in the timing.
func (p Policy) isToken(candidate string) bool {
	want, got := sha256.Sum256([]byte(p.Token)), sha256.Sum256([]byte(candidate))
	return subtle.ConstantTimeCompare(want[:], got[:]) == 1
}
