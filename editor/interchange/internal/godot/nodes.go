package godot

import (
	"cmp"
	"path"
	"regexp"

	"github.com/monorail/monorail/editor/interchange/internal/coords"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/editor/text"
)

type node struct {
	*section
	parent *node
	depth  int
	// hasHiddenParent says that a node above it is within an instanced scene, and so is not in this file.
	hasHiddenParent bool
}

// treeOf links the nodes, which a scene lists with each parent before its children.
func treeOf(sections []*section) (nodes []*node, err error) {
	byPath := map[string]*node{}
	for _, s := range sections {
		if s.kind != "node" {
			continue
		}
		n, own := &node{section: s}, "."
		if parent, hasParent := s.attributes["parent"]; hasParent {
			own = path.Join(parent, s.attributes["name"])
			for n.parent = byPath[parent]; n.parent == nil && n.depth <= text.MaxDepth && parent != "."; n.parent = byPath[parent] {
				parent, n.hasHiddenParent = path.Dir(parent), true
				n.depth++
			}
		}
		if n.parent != nil {
			n.depth += n.parent.depth + 1
			n.hasHiddenParent = n.hasHiddenParent || n.parent.hasHiddenParent
		}
		if n.depth > text.MaxDepth {
			return nil, s.line.Errorf("nodes may be nested at most %d deep", text.MaxDepth)
		}
		byPath[own] = n
		nodes = append(nodes, n)
	}
	return nodes, nil
}

func (n *node) name() string {
	return n.attributes["name"]
}

// notIn3D matches the usual classes that have no 3D transform. Under one, a node's transform is its global one.
var notIn3D = regexp.MustCompile(
	`^(Node|(Sub)?Viewport|Window|WorldEnvironment|Animation(Player|Tree)|Timer|CanvasLayer|Control|.*Container|.*2D)$`)

// place returns the node's transform in the scene.
func (n *node) place() (coords.Transform, error) {
	place := coords.Identity
	for ; n != nil && !notIn3D.MatchString(n.attributes["type"]); n = n.parent {
		own, err := n.ownPlace()
		if err != nil {
			return place, err
		}
		if place = own.Of(place); n.properties["top_level"].written == "true" {
			break
		}
	}
	return place, nil
}

func (n *node) ownPlace() (coords.Transform, error) {
	m, err := n.properties["transform"].numbers(12)
	if err != nil {
		return coords.Identity, err
	}
	if len(m) > 0 {
		column := func(i int) spline.Vec3 { return spline.Vec3{X: m[i], Y: m[i+3], Z: m[i+6]} }
		return coords.Transform{X: column(0), Y: column(1), Z: column(2), Origin: vectorAt(m, 9)}, nil
	}

	// The editor saves a transform, but scripts and people write its parts.
	position, positionErr := cmp.Or(n.properties["position"], n.properties["translation"]).vector(spline.Vec3{})
	scale, scaleErr := n.properties["scale"].vector(spline.Vec3{X: 1, Y: 1, Z: 1})
	degrees, degreesErr := n.properties["rotation_degrees"].vector(spline.Vec3{})
	turn, turnErr := n.properties["rotation"].vector(degrees.Scale(coords.Radians(1)))
	axes := coords.Identity
	rotation := coords.About(axes.Y, turn.Y).Of(coords.About(axes.X, turn.X)).Of(coords.About(axes.Z, turn.Z))
	return rotation.Placed(scale, position), cmp.Or(positionErr, scaleErr, degreesErr, turnErr)
}
