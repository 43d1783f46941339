package protocol

import (
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/spline"
)

// Base is the wagon that something is in or on, by its place in its train's list.
type Base struct {
	Train string `json:"train"`
	Wagon int    `json:"wagon"`
}

// Place is a position in the world, or with a Base, along that wagon's forward, right and up
// from the middle of its unrolled floor. However late it arrives, it is then still in the wagon.
type Place struct {
	Base     *Base       `json:"base,omitempty"`
	Position spline.Vec3 `json:"position"`
}

// Gait is how a rider is moving.
type Gait string

// The gaits.
const (
	Walking     Gait = "walking"
	Airborne    Gait = "airborne"
	WallRunning Gait = "wallRunning"
	Homing      Gait = "homing"
	Grinding    Gait = "grinding"
)

// Quaternion is a rotation, as x, y, z and w.
type Quaternion [4]float64

// Motion is where a rider's feet are, and how they move. All of it is relative to the base.
type Motion struct {
	Place
	Velocity spline.Vec3 `json:"velocity"`
	Rotation Quaternion  `json:"rotation"`
	Gait     Gait        `json:"gait"`
	Crouched bool        `json:"crouched,omitempty"`
}

// Rider is a person in the playtest, under the id of their [Peer].
type Rider struct {
	ID     string `json:"id"`
	Motion Motion `json:"motion"`
}

// RiderLeft follows a rider's leaving the playtest.
type RiderLeft struct {
	ID string `json:"id"`
}

// Crate is all that is known of one crate. It is held, or was sent off from its place by an impulse, or rests there.
type Crate struct {
	ID string `json:"id"`
	// Turn rises with each change, so a client knows an impulse that it has applied already.
	Turn   int    `json:"turn"`
	Holder string `json:"holder,omitempty"`
	Berth
	Impulse *Impulse `json:"impulse,omitempty"`
}

// Berth is where the middle of a crate is, and its yaw in degrees.
type Berth struct {
	Place
	Yaw float64 `json:"yaw"`
}

// Impulse is the velocity that a crate left with, when the room's stopwatch read At.
type Impulse struct {
	Velocity spline.Vec3 `json:"velocity"`
	At       float64     `json:"at"`
}

// Item is something that every rider carries.
type Item string

// The items.
const (
	Marker Item = "marker"
	Horn   Item = "horn"
)

// Cooldowns holds the seconds until each item can be used.
type Cooldowns = map[Item]float64

// Playtest answers a rider's joining with the complete state.
type Playtest struct {
	Riders    []Rider   `json:"riders"`
	Crates    []Crate   `json:"crates"`
	Cooldowns Cooldowns `json:"cooldowns"`
}

// ItemUsed goes to every rider. Its Cooldowns are those of the one who used it.
type ItemUsed struct {
	Rider     string    `json:"rider"`
	Item      Item      `json:"item"`
	Cooldowns Cooldowns `json:"cooldowns"`
	// Note is the id of the record that a marker left.
	Note string `json:"note,omitempty"`
}

// Crew is who a group start waits for. It goes to every person, and is over when it has Started or has no members.
type Crew struct {
	// Call tells one group start from the next.
	Call    int          `json:"call"`
	Caller  string       `json:"caller"`
	Members []CrewMember `json:"members"`
	Started bool         `json:"started,omitempty"`
}

// CrewMember is one person in a [Crew].
type CrewMember struct {
	ID    string `json:"id"`
	Ready bool   `json:"ready"`
}

// Action is a rider's message to the server. Which members it needs depends on what it asks to Do.
type Action struct {
	Do     string  `json:"do"`
	Motion *Motion `json:"motion,omitempty"`
	// Corrections is how many of those the rider has taken.
	Corrections int      `json:"corrections,omitempty"`
	Call        int      `json:"call,omitempty"`
	Crate       string   `json:"crate,omitempty"`
	Turn        int      `json:"turn,omitempty"`
	To          string   `json:"to,omitempty"`
	Berth       *Berth   `json:"berth,omitempty"`
	Impulse     *Impulse `json:"impulse,omitempty"`
	Item        Item     `json:"item,omitempty"`
	Text        string   `json:"text,omitempty"`
}

// ActionRefused answers an [Action] that changed nothing.
type ActionRefused struct {
	Do    string       `json:"do"`
	Error *fault.Error `json:"error"`
	// A refused move is a correction: the rider must go on from this Motion.
	Motion      *Motion `json:"motion,omitempty"`
	Corrections int     `json:"corrections,omitempty"`
}

// Type implements [Message].
func (Playtest) Type() string { return "playtest" }

// Type implements [Message].
func (Rider) Type() string { return "rider" }

// Type implements [Message].
func (RiderLeft) Type() string { return "riderLeft" }

// Type implements [Message].
func (Crate) Type() string { return "crate" }

// Type implements [Message].
func (ItemUsed) Type() string { return "used" }

// Type implements [Message].
func (Crew) Type() string { return "crew" }

// Type implements [Message].
func (ActionRefused) Type() string { return "refused" }
