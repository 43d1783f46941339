package glb

import "github.com/monorail/monorail/editor/spline"

// shape gathers the faces of one mesh. It stores them as seen from an origin, since the file's floats are short.
// Its indices have 16 bits, so those who build one keep it under 65,535 vertices of a paint.
type shape struct {
	origin   frame
	surfaces []*surface
}

// surface is the faces of a shape that have one paint.
type surface struct {
	paint              paint
	origin             frame
	positions, normals []float32
	indices            []uint16
}

func (s *shape) surfaceOf(p paint) *surface {
	for _, known := range s.surfaces {
		if known.paint == p {
			return known
		}
	}
	added := &surface{paint: p, origin: s.origin}
	s.surfaces = append(s.surfaces, added)
	return added
}

// face adds a flat convex polygon, whose corners run anticlockwise as seen from outside.
func (s *shape) face(p paint, corners ...spline.Vec3) {
	// The layout's axes are left-handed, so it is the later side crossed with the earlier that points outwards.
	var outwards spline.Vec3
	for i := 2; i < len(corners); i++ {
		earlier, later := corners[i-1].Sub(corners[0]), corners[i].Sub(corners[0])
		outwards = outwards.Add(later.Cross(earlier))
	}
	if outwards.Length() == 0 {
		return
	}
	normal := outwards.Scale(1 / outwards.Length())

	painted := s.surfaceOf(p)
	indices := make([]uint16, len(corners))
	for i, corner := range corners {
		indices[i] = painted.vertex(corner, normal)
	}
	painted.polygon(indices...)
}

// vertex adds one, and returns its index.
func (s *surface) vertex(position, normal spline.Vec3) uint16 {
	index := uint16(len(s.positions) / 3)
	for _, component := range metres(s.origin.localSpot(position)) {
		s.positions = append(s.positions, float32(component))
	}
	for _, component := range toGLTFAxes(s.origin.localDirection(normal)) {
		s.normals = append(s.normals, float32(component))
	}
	return index
}

// polygon joins vertices as a fan of triangles.
func (s *surface) polygon(corners ...uint16) {
	for i := 2; i < len(corners); i++ {
		s.indices = append(s.indices, corners[0], corners[i-1], corners[i])
	}
}

// addMesh stores a shape that has faces, and returns its index as a node holds it.
func (f *file) addMesh(name string, s *shape) *int {
	added := mesh{Name: name}
	for _, painted := range s.surfaces {
		positions := f.addBoundedFloats(painted.positions, 3, arrayBuffer)
		normals := f.addFloats(painted.normals, 3, arrayBuffer)
		added.Primitives = append(added.Primitives, primitive{
			Attributes: attributes{Position: positions, Normal: normals},
			Indices:    f.addIndices(painted.indices),
			Material:   f.materialOf(painted.paint),
		})
	}

	index := len(f.Meshes)
	f.Meshes = append(f.Meshes, added)
	return &index
}
