package protocol

import (
	"time"

	"github.com/monorail/monorail/server/internal/roles"
)

// Link gives a role in one layout to whoever has its token.
type Link struct {
	ID      string     `json:"id"`
	Role    roles.Role `json:"role"`
	Label   string     `json:"label"`
	Created time.Time  `json:"created"`
	// Token, and the Path that signs a browser in with it, are known only when the link is made.
	Token string `json:"token,omitempty"`
	Path  string `json:"path,omitempty"`
}
