// Package access decides who may talk to the server, and in which role.
package access

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
	"sync"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/store"
)

// Gate knows the token, the signed-in browsers and the share links.
type Gate struct {
	Policy
	store *store.Store

	mutex   sync.Mutex
	watches map[*watch]bool
}

// NewGate returns a gate that keeps its sessions and links in a store.
func NewGate(policy Policy, store *store.Store) *Gate {
	return &Gate{Policy: policy, store: store, watches: map[*watch]bool{}}
}

// Admit returns a request's role in a layout, or an error unless that includes
// the one it needs. A request that is about no one layout has the id "".
func (g *Gate) Admit(r *http.Request, layoutID string, needs protocol.Role) (protocol.Role, error) {
	role, err := g.roleOf(r.Context(), secretsIn(r), layoutID)
	switch {
	case err != nil:
		return "", err
	case role == "":
		return "", fault.Unauthorized.Errorf("this server needs its token, as Authorization: Bearer or from its sign-in link")
	case role.Includes(needs):
		return role, nil
	case needs == protocol.Owner:
		return "", fault.Forbidden.Errorf("this needs the server's token; a share link is not enough")
	default:
		return "", fault.Forbidden.Errorf("this needs the right to edit, which a view link does not give")
	}
}

// secretsIn returns all that a request offers: a token, a session or a link, as a bearer or in cookies.
func secretsIn(r *http.Request) (secrets []string) {
	if scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		secrets = append(secrets, bearer)
	}
	for _, name := range []string{sessionCookie, linkCookie(protocol.View), linkCookie(protocol.Edit)} {
		if cookie, err := r.Cookie(name); err == nil {
			secrets = append(secrets, cookie.Value)
		}
	}
	return secrets
}

// roleOf returns the highest role that any of the secrets gives.
func (g *Gate) roleOf(ctx context.Context, secrets []string, layoutID string) (highest protocol.Role, err error) {
	if g.Token == "" {
		return protocol.Owner, nil
	}
	for _, secret := range secrets {
		if g.isToken(secret) {
			return protocol.Owner, nil
		}
		if signedIn, err := g.store.HasSession(ctx, g.sessionHash(secret)); err != nil {
			return "", err
		} else if signedIn {
			return protocol.Owner, nil
		}

		linked, role, err := g.store.FindLink(ctx, hashOf(secret))
		if err != nil {
			return "", err
		}
		if linked == layoutID && role.Includes(highest) {
			highest = role
		}
	}
	return highest, nil
}

// isToken compares hashes, so that not even the token's length shows in the timing.
func (g *Gate) isToken(candidate string) bool {
	return subtle.ConstantTimeCompare(hashOf(g.Token), hashOf(candidate)) == 1
}

// hashOf needs no salt or stretching for what is stored: those secrets are 128 random bits.
func hashOf(secret string) []byte {
	hash := sha256.Sum256([]byte(secret))
	return hash[:]
}

// sessionHash depends on a token that was set, so that changing it signs every browser out.
func (g *Gate) sessionHash(secret string) []byte {
	var key []byte
	if !g.TokenIsMade {
		key = []byte(g.Token)
	}
	hash := hmac.New(sha256.New, key)
	hash.Write([]byte(secret))
	return hash.Sum(nil)
}
