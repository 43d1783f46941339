package layout

import "github.com/monorail/monorail/editor/spline"

// Grind is how riders grind a track.
type Grind string

// The ways of grinding.
const (
	GrindOff      Grind = "off"
	GrindConstant Grind = "constant"
	GrindGravity  Grind = "gravity"
)

// Crate is a loose cube for riders to carry. It starts a playtest standing on its Position.
type Crate struct {
	ID         string      `json:"id"`
	Order      float64     `json:"order"`
	Name       string      `json:"name"`
	Position   spline.Vec3 `json:"position"`
	Size       float64     `json:"size"`
	Yaw        float64     `json:"yaw"`
	Properties Properties  `json:"properties,omitempty"`
}

// Note is a remark for the designers about a spot. Its Name is what it says.
type Note struct {
	ID       string      `json:"id"`
	Order    float64     `json:"order"`
	Name     string      `json:"name"`
	Position spline.Vec3 `json:"position"`
	By       string      `json:"by"`
}

// Movement is how riders move in a playtest. Acceleration and Gravity are in g.
type Movement struct {
	Height           float64 `json:"height"`
	Radius           float64 `json:"radius"`
	StepHeight       float64 `json:"stepHeight"`
	SlopeLimit       float64 `json:"slopeLimit"`
	WalkSpeed        float64 `json:"walkSpeed"`
	RunSpeed         float64 `json:"runSpeed"`
	Acceleration     float64 `json:"acceleration"`
	ThrowSpeed       float64 `json:"throwSpeed"`
	JumpHeight       float64 `json:"jumpHeight"`
	Gravity          float64 `json:"gravity"`
	AirControl       float64 `json:"airControl"`
	TopSpeed         float64 `json:"topSpeed"`
	FallLimit        float64 `json:"fallLimit"`
	DoubleJump       bool    `json:"doubleJump"`
	DoubleJumpHeight float64 `json:"doubleJumpHeight"`
	DoubleJumpShift  float64 `json:"doubleJumpShift"`
	WallRun          bool    `json:"wallRun"`
	WallRunSpeed     float64 `json:"wallRunSpeed"`
	WallRunAngle     float64 `json:"wallRunAngle"`
	WallRunTime      float64 `json:"wallRunTime"`
	WallRunPause     float64 `json:"wallRunPause"`
	WallRunGravity   float64 `json:"wallRunGravity"`
	Grind            bool    `json:"grind"`
	GrindSpeed       float64 `json:"grindSpeed"`
	CrouchGain       float64 `json:"crouchGain"`
	Homing           bool    `json:"homing"`
	HomingRange      float64 `json:"homingRange"`
	HomingSpeed      float64 `json:"homingSpeed"`
}
