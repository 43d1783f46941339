package protocol

import (
	"slices"
	"time"
)

// Role is what someone may do. The zero value may do nothing.
type Role string

// The roles. Each may do all that the one before it may.
const (
	View  Role = "view"  // watch one layout, pull its levers and export it
	Edit  Role = "edit"  // change it, run its ride and use its history
	Owner Role = "owner" // list, make, delete and share every layout
)

// Includes says whether the role may do all that another may.
func (r Role) Includes(other Role) bool {
	ranks := []Role{View, Edit, Owner}
	return slices.Index(ranks, r) >= slices.Index(ranks, other)
}

// Link gives a role in one layout to whoever has its token.
type Link struct {
	ID      string    `json:"id"`
	Role    Role      `json:"role"`
	Label   string    `json:"label"`
	Created time.Time `json:"created"`
	// Token, and the Path that signs a browser in with it, are known only when the link is made.
	Token string `json:"token,omitempty"`
	Path  string `json:"path,omitempty"`
}
