package glb

import (
	"slices"

	"github.com/monorail/monorail/editor/fault"
)

// maxDepth keeps three.js, which recurses through the nodes, within a browser's stack.
const maxDepth = 500

type scene struct {
	Nodes []whole `json:"nodes"`
}

type node struct {
	Mesh     *whole  `json:"mesh"`
	Children []whole `json:"children"`
}

type mesh struct {
	Primitives []primitive `json:"primitives"`
}

type primitive struct {
	Attributes map[string]whole `json:"attributes"`
	Indices    *whole           `json:"indices"`
	Material   *whole           `json:"material"`
}

// checkScene checks that the nodes form trees, and that the scene which is shown has something to see.
func (d *document) checkScene() error {
	if err := d.checkMeshes(); err != nil {
		return err
	}
	parents, err := d.parents()
	if err != nil {
		return err
	}
	if err := checkAncestry(parents); err != nil {
		return err
	}

	for i, scene := range d.Scenes {
		if slices.ContainsFunc(scene.Nodes, func(root whole) bool { return !exists(&root, d.Nodes) }) {
			return damaged("scenes[%d] names a node that does not exist", i)
		}
	}
	if !exists(&d.Scene, d.Scenes) || !d.showsMesh(d.Scenes[d.Scene].Nodes) {
		return fault.Invalid.Errorf("the model's scene has no meshes; check what was selected when it was exported")
	}
	return nil
}

func (d *document) checkMeshes() error {
	for i, mesh := range d.Meshes {
		for _, primitive := range mesh.Primitives {
			complete := exists(primitive.Indices, d.Accessors) && exists(primitive.Material, d.Materials)
			for _, attribute := range primitive.Attributes {
				complete = complete && exists(&attribute, d.Accessors)
			}
			if !complete {
				return damaged("meshes[%d] names an accessor or a material that does not exist", i)
			}
		}
	}
	return nil
}

const noParent = -1

// parents returns the index of each node's parent.
func (d *document) parents() ([]int, error) {
	parents := slices.Repeat([]int{noParent}, len(d.Nodes))
	for i, node := range d.Nodes {
		if !exists(node.Mesh, d.Meshes) {
			return nil, damaged("nodes[%d] names a mesh that does not exist", i)
		}
		for _, child := range node.Children {
			if !exists(&child, d.Nodes) {
				return nil, damaged("nodes[%d] names a child that does not exist", i)
			}
			if parents[child] != noParent {
				return nil, damaged("nodes[%d] has two parents", child)
			}
			parents[child] = i
		}
	}
	return parents, nil
}

// checkAncestry checks that every node is a short climb from a root.
func checkAncestry(parents []int) error {
	for start := range parents {
		if ancestor(parents, start, maxDepth) == noParent {
			continue
		}
		// Only a cycle can be climbed once for every node.
		if inCycle := ancestor(parents, start, len(parents)); inCycle != noParent {
			return damaged("nodes[%d] is its own ancestor", inCycle)
		}
		return fault.TooLarge.Errorf("a model's nodes may be nested at most %d deep; flatten them", maxDepth)
	}
	return nil
}

// ancestor returns the node some generations above another, or noParent if there is none.
func ancestor(parents []int, node, generations int) int {
	for ; generations > 0 && node != noParent; generations-- {
		node = parents[node]
	}
	return node
}

// showsMesh reports whether any of some nodes, or of their descendants, has a mesh.
func (d *document) showsMesh(roots []whole) bool {
	pending, seen := slices.Clone(roots), make([]bool, len(d.Nodes))
	for i := 0; i < len(pending); i++ {
		index := pending[i]
		if seen[index] {
			continue
		}
		seen[index] = true

		node := d.Nodes[index]
		if node.Mesh != nil && len(d.Meshes[*node.Mesh].Primitives) > 0 {
			return true
		}
		pending = append(pending, node.Children...)
	}
	return false
}
