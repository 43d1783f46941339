package access

import (
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/monorail/monorail/editor/fault"
)

// An address may give this many wrong tokens at once, and then one for each interval.
const (
	guessBurst    = 10
	guessInterval = time.Second
)

var errTooManyGuesses = fault.TooMany.Errorf("this address has tried too many wrong tokens; wait a moment, and try again")

// tokenLimiter limits how fast an address can try tokens. The zero value is ready to use.
type tokenLimiter struct {
	mutex     sync.Mutex
	byAddress map[netip.Prefix]*failedAttempts
	pruned    time.Time
}

// failedAttempts records the wrong tokens that one address has recently given.
type failedAttempts struct {
	limiter *rate.Limiter
	// wrong has the hashes of the latest wrong tokens. Repeating one does not count as a guess, so a script
	// that keeps using an old token or a revoked link does not lock out others at its address.
	wrong []string
}

// allow refuses a guess from an address that has had too many wrong ones. It refuses a right one too, or the refusal would tell them apart.
func (l *tokenLimiter) allow(r *http.Request, token string, isRight bool) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.prune()

	source, hash := networkOf(r), string(hashOf(token))
	known := l.byAddress[source]
	if known == nil {
		known = &failedAttempts{limiter: rate.NewLimiter(rate.Every(guessInterval), guessBurst)}
	}

	switch {
	case slices.Contains(known.wrong, hash):
	case known.limiter.Tokens() < 1:
		return errTooManyGuesses
	case !isRight:
		known.limiter.Allow()
		known.wrong = append(known.wrong[max(len(known.wrong)-guessBurst+1, 0):], hash)
		l.byAddress[source] = known
	}
	return nil
}

// prune forgets the addresses that have all their guesses back.
func (l *tokenLimiter) prune() {
	if l.byAddress == nil {
		l.byAddress = map[netip.Prefix]*failedAttempts{}
	}
	if time.Since(l.pruned) > guessBurst*guessInterval {
		maps.DeleteFunc(l.byAddress, func(_ netip.Prefix, known *failedAttempts) bool { return known.limiter.Tokens() >= guessBurst })
		l.pruned = time.Now()
	}
}

// networkOf counts a whole IPv6 subnet as one address, since one machine can take any address in it.
func networkOf(r *http.Request) netip.Prefix {
	const subnetBits = 64
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // All that cannot be read share the zero prefix.
	address := remote.Addr().Unmap()
	network, _ := address.Prefix(min(address.BitLen(), subnetBits))
	return network
}
