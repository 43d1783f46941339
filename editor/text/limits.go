package text

import "github.com/monorail/monorail/editor/fault"

// A scene's size in bytes does not bound the memory that reading it takes, since an entry can be two bytes long.
const (
	// MaxDepth is how deeply brackets, objects and nodes may be nested.
	MaxDepth = 200
	// MaxObjects is how many nodes, resources or actors a scene may have.
	MaxObjects = 500_000
	// MaxProperties is how many all those may have between them.
	MaxProperties = 2_000_000
	// MaxValues is how many values one property may hold, or one object of Unity's.
	MaxValues = 1_000_000
)

// Counter counts a scene's objects and properties as they are read. The zero value has counted none.
type Counter struct {
	objects, properties int
}

// Object counts one that starts at a line, and fails if it is past the limit.
func (c *Counter) Object(at Line) error {
	if c.objects++; c.objects > MaxObjects {
		return fault.TooLarge.At(at.String(), "a scene may have at most %d objects", MaxObjects)
	}
	return nil
}

// Property does the same for a property.
func (c *Counter) Property(at Line) error {
	if c.properties++; c.properties > MaxProperties {
		return fault.TooLarge.At(at.String(), "a scene may have at most %d properties", MaxProperties)
	}
	return nil
}

// CheckValues fails if a value that starts at the line holds too many others.
func (l Line) CheckValues(count int) error {
	if count > MaxValues {
		return fault.TooLarge.At(l.String(), "a property or an object may hold at most %d values", MaxValues)
	}
	return nil
}
