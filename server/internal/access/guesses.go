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

// guesses slows down whoever tries one token after another. The zero value is ready to use.
type guesses struct {
	mutex    sync.Mutex
	guessers map[netip.Prefix]*guesser
	pruned   time.Time
}

// guesser is an address that has lately given a wrong token.
type guesser struct {
	limiter *rate.Limiter
	// wrong has the hashes of the latest. To give one again is no guess, so a script that
	// goes on with an old token or a revoked link does not lock out the others at its address.
	wrong []string
}

// admit refuses a guess from an address that has had too many wrong ones. It refuses a right one too, or the refusal would tell them apart.
func (g *guesses) admit(r *http.Request, token string, isRight bool) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.prune()

	source, hash := networkOf(r), string(hashOf(token))
	known := g.guessers[source]
	if known == nil {
		known = &guesser{limiter: rate.NewLimiter(rate.Every(guessInterval), guessBurst)}
	}

	switch {
	case slices.Contains(known.wrong, hash):
	case known.limiter.Tokens() < 1:
		return errTooManyGuesses
	case !isRight:
		known.limiter.Allow()
		known.wrong = append(known.wrong[max(len(known.wrong)-guessBurst+1, 0):], hash)
		g.guessers[source] = known
	}
	return nil
}

// prune forgets the addresses that have all their guesses back.
func (g *guesses) prune() {
	if g.guessers == nil {
		g.guessers = map[netip.Prefix]*guesser{}
	}
	if time.Since(g.pruned) > guessBurst*guessInterval {
		maps.DeleteFunc(g.guessers, func(_ netip.Prefix, known *guesser) bool { return known.limiter.Tokens() >= guessBurst })
		g.pruned = time.Now()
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
