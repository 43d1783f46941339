// Package geojson reads the lines and stations of a map.
package geojson

import (
	"regexp"
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange/internal/coords"
	"github.com/monorail/monorail/editor/interchange/internal/sketch"
	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/spline"
)

// defaultTolerance is in centimetres. A map is drawn from the air, with corners where the rail has curves.
const defaultTolerance = 200

// Read joins a map's lines into routes, the longest first, and makes stations of its points.
func Read(root schema.Values, s *sketch.Sketch) error {
	s.Format = "GeoJSON map"
	var c collection
	if err := c.read(root, "", tags{}, 0); err != nil {
		return err
	}
	if err := c.toLayout(root, s); err != nil {
		return err
	}
	c.noteLeftOut(s)

	n, err := newNetwork(c.lines)
	if err != nil {
		return err
	}
	routes, err := n.routes()
	if err != nil {
		return err
	}
	n.note(len(c.lines), len(routes), s)

	var sum sketch.Fitted
	tolerance := s.Tolerance(defaultTolerance)
	for _, route := range routes {
		if _, _, err := s.AddSamples(route, tolerance, &sum); err != nil {
			return err
		}
	}
	s.NoteFit(sum, tolerance)

	for _, place := range c.places {
		s.Spots = append(s.Spots, sketch.Spot{Place: place.place, Name: place.name, Position: place.positions[0], Curve: sketch.AnyCurve})
	}
	if s.Name = textOf(root, "name"); s.Name == "" && len(routes) > 0 {
		s.Name = routes[0].Name
	}
	if credit := textOf(root, "copyright"); credit != "" {
		s.Notef("The file's credit goes with its data: %.200q", credit)
	}
	return nil
}

// inDegrees matches the names of the systems that are longitude and latitude on WGS 84, or within a metre or two of it.
var inDegrees = regexp.MustCompile(`CRS84|\b(4326|4258|4269|4979)\b`)

// toLayout converts every position. Only units that were asked for make them anything but degrees.
func (c *collection) toLayout(root schema.Values, s *sketch.Sketch) error {
	const hint = "save the file in WGS 84, or give the units of its coordinates"
	isPlanar := s.Requested.Units != ""
	if system := member(root, "crs"); !isPlanar && !schema.IsNull(system) && !inDegrees.Match(system) {
		return fault.Invalid.At("crs", "is not longitude and latitude; %s", hint)
	}

	var lines [][]spline.Vec3
	places := make([]spline.Vec3, len(c.places))
	for _, line := range c.lines {
		lines = append(lines, line.positions)
	}
	for i := range c.places {
		places[i] = c.places[i].positions[0]
		c.places[i].positions = places[i : i+1]
	}

	for _, shape := range slices.Concat(c.lines, c.places) {
		for i, p := range shape.positions {
			switch {
			case isPlanar:
				if shape.positions[i] = s.Axes(coords.Blender).In(p); p.Z == 0 && s.Used.Up == "z" {
					shape.positions[i].Z = s.Height()
				}
			case sketch.IsOnEarth(p):
				shape.positions[i].Z *= coords.Blender.Size()
			default:
				return fault.Invalid.At(shape.place, "[%v, %v] is no longitude and latitude, in that order; %s", p.X, p.Y, hint)
			}
		}
	}
	if isPlanar {
		s.ShiftToOrigin(lines, places)
		return nil
	}
	return s.Project(lines, places)
}

func (c *collection) noteLeftOut(s *sketch.Sketch) {
	s.NoteCount(c.areas, "polygon", "Left out %s.")
	s.NoteCount(c.fittings, "point", "Left out %s that the map marks as no stop, such as switches.")
	s.NoteCount(c.empties, "feature", "Left out %s with no geometry.")
}
