package schema

// The records and fields that are there for playtests.

// Crate is a loose box for riders to carry.
var Crate = &Kind{Name: "crate", Plural: "crates", Title: "Crate", Limit: 500, Fields: []Field{
	name,
	{
		Name: "position", Type: Vector, Label: "Position", Unit: Length, Range: coordinate, Required: true,
		Help: "The middle of its base when a playtest starts. It drops from there to whatever is under it.",
	},
	{
		Name: "size", Type: Number, Label: "Size", Unit: Length, Range: &Range{10, 150}, Default: 60.0,
		Help: "The length of each of its edges.",
	},
	{
		Name: "yaw", Type: Number, Label: "Yaw", Unit: Angle, Range: angle, Default: 0.0,
		Help: "Turns it about Z, from X towards Y.",
	},
	properties,
}}

// Note is a remark for the designers, at a spot in the level.
var Note = &Kind{Name: "note", Plural: "notes", Title: "Note", Limit: 5000, Fields: []Field{
	{
		Name: "name", Type: Text, Label: "Text", Required: true,
		Help: "What it says.",
	},
	{
		Name: "position", Type: Vector, Label: "Position", Unit: Length, Range: coordinate, Required: true,
		Help: "The spot that it is about.",
	},
	{
		Name: "by", Type: Text, Label: "Left by", Default: "",
		Help: "The name of the rider who left it.",
	},
}}

var grind = Field{
	Name: "grind", Type: Choice, Label: "Grinding", Group: "Grind rail", Default: "off",
	Choices: []string{"off", "constant", "gravity"},
	Help:    "Makes it a rail for riders to grind: at a constant speed, or gaining and losing speed on its slopes.",
}

var grindRadius = Field{
	Name: "grindRadius", Type: Number, Label: "Radius", Group: "Grind rail", Unit: Length, Range: &Range{0.1, 10_000}, Default: 12.0,
	Help: "The radius of a grind rail's round cross-section.",
}

var (
	bodySpeed = &Range{10, 10_000}
	leap      = &Range{0, 5000}
)

var moves = []Field{
	{
		Name: "height", Type: Number, Label: "Height", Group: "Body", Unit: Length, Range: &Range{20, 1000}, Default: 176.0,
		Help: "The capsule's whole height, which is at least twice its radius.",
	},
	{
		Name: "radius", Type: Number, Label: "Radius", Group: "Body", Unit: Length, Range: &Range{10, 500}, Default: 34.0,
		Help: "The capsule's radius.",
	},
	{
		Name: "stepHeight", Type: Number, Label: "Step height", Group: "Body", Unit: Length, Range: &Range{0, 500}, Default: 45.0,
		Help: "The highest ledge that a rider walks up.",
	},
	{
		Name: "slopeLimit", Type: Number, Label: "Slope limit", Group: "Body", Unit: Angle, Range: &Range{1, 70}, Default: 45.0,
		Help: "The steepest ground that a rider can stand on. They slide off any steeper.",
	},
	{
		Name: "walkSpeed", Type: Number, Label: "Walk", Group: "Running", Unit: Speed, Range: bodySpeed, Default: 350.0,
		Help: "The speed of walking.",
	},
	{
		Name: "runSpeed", Type: Number, Label: "Run", Group: "Running", Unit: Speed, Range: bodySpeed, Default: 750.0,
		Help: "The speed with Shift held.",
	},
	{
		Name: "acceleration", Type: Number, Label: "Acceleration", Group: "Running", Unit: Force, Range: &Range{0.1, 100}, Default: 4.0,
		Help: "How hard a rider speeds up and brakes on foot.",
	},
	{
		Name: "throwSpeed", Type: Number, Label: "Throw", Group: "Running", Unit: Speed, Range: bodySpeed, Default: 800.0,
		Help: "The speed that a throw adds to a crate.",
	},
	{
		Name: "jumpHeight", Type: Number, Label: "Jump height", Group: "Jumping", Unit: Length, Range: leap, Default: 110.0,
		Help: "How high a jump lifts the feet.",
	},
	{
		Name: "gravity", Type: Number, Label: "Gravity", Group: "Jumping", Unit: Force, Range: &Range{0.05, 10}, Default: 1.6,
		Help: "The pull on riders and crates.",
	},
	{
		Name: "airControl", Type: Number, Label: "Air control", Group: "Jumping", Range: fraction, Default: 0.2,
		Help: "The share of the acceleration that is left in the air.",
	},
	{
		Name: "topSpeed", Type: Number, Label: "Top speed", Group: "Jumping", Unit: Speed, Range: &Range{100, 20_000}, Default: 4000.0,
		Help: "The most that gravity speeds anything up to, in a fall or down a rail.",
	},
	{
		Name: "fallLimit", Type: Number, Label: "Fall limit", Group: "Jumping", Unit: Length, Range: &Range{10, 1e6}, Default: 500.0,
		Help: "A rider who lands further than this below their last footing respawns at a station.",
	},
	{
		Name: "doubleJump", Type: Flag, Label: "Double jump", Group: "Double jump", Default: true,
		Help: "Allows one more jump in the air.",
	},
	{
		Name: "doubleJumpHeight", Type: Number, Label: "Height", Group: "Double jump", Unit: Length, Range: leap, Default: 80.0,
		Help: "How much higher it lifts the feet.",
	},
	{
		Name: "doubleJumpShift", Type: Number, Label: "Speed moved", Group: "Double jump", Unit: Speed,
		Range: &Range{0, 10_000}, Default: 500.0,
		Help: "The speed that it takes, and gives back in the direction that is held: all of it ahead, and half of it backwards.",
	},
	{
		Name: "wallRun", Type: Flag, Label: "Wall-running", Group: "Wall-running", Default: true,
		Help: "Allows running along walls.",
	},
	{
		Name: "wallRunSpeed", Type: Number, Label: "Least speed", Group: "Wall-running", Unit: Speed, Range: bodySpeed, Default: 450.0,
		Help: "The speed along the wall that it needs.",
	},
	{
		Name: "wallRunAngle", Type: Number, Label: "View angle", Group: "Wall-running", Unit: Angle, Range: &Range{1, 180}, Default: 60.0,
		Help: "How far a rider may look away from where they are going.",
	},
	{
		Name: "wallRunTime", Type: Number, Label: "Longest run", Group: "Wall-running", Unit: Duration, Range: &Range{0.1, 600}, Default: 2.5,
		Help: "How long one run can last.",
	},
	{
		Name: "wallRunPause", Type: Number, Label: "Pause", Group: "Wall-running", Unit: Duration, Range: &Range{0.05, 600}, Default: 0.4,
		Help: "The time after one run before the next can start.",
	},
	{
		Name: "wallRunGravity", Type: Number, Label: "Gravity", Group: "Wall-running", Range: fraction, Default: 0.08,
		Help: "The share of gravity that is left on a wall.",
	},
	{
		Name: "grind", Type: Flag, Label: "Grinding", Group: "Grinding", Default: true,
		Help: "Allows grinding. Without it, a grind rail is only an obstacle.",
	},
	{
		Name: "grindSpeed", Type: Number, Label: "Speed", Group: "Grinding", Unit: Speed, Range: bodySpeed, Default: 1400.0,
		Help: "The speed on a constant rail, and the speed that a homing jump starts a gravity rail with.",
	},
	{
		Name: "crouchGain", Type: Number, Label: "Crouch gain", Group: "Grinding", Range: &Range{1, 10}, Default: 1.8,
		Help: "Multiplies the pull downhill on a rider who crouches on a gravity rail.",
	},
	{
		Name: "homing", Type: Flag, Label: "Homing jump", Group: "Grinding", Default: true,
		Help: "A jump in the air flies to the nearest grind rail in range.",
	},
	{
		Name: "homingRange", Type: Number, Label: "Homing range", Group: "Grinding", Unit: Length, Range: &Range{10, 20_000}, Default: 900.0,
		Help: "How far off that rail may be.",
	},
	{
		Name: "homingSpeed", Type: Number, Label: "Homing speed", Group: "Grinding", Unit: Speed, Range: bodySpeed, Default: 2200.0,
		Help: "The speed of that flight.",
	},
}

var movement = Field{
	Name: "movement", Type: Nested, Label: "Movement", Fields: moves, Default: defaultsOf(moves),
	Help: "How riders move in a playtest. Set it to match the game.",
}
