package glb

import (
	"encoding/binary"
	"math"
)

// noTarget is the target of numbers that are not for the graphics card.
const noTarget = 0

// typeOfWidth names an element by how many numbers it has.
var typeOfWidth = map[int]string{1: "SCALAR", 3: "VEC3", 4: "VEC4"}

// addFloats stores elements of so many numbers each, and returns the index of their accessor.
func (f *file) addFloats(values []float32, width, target int) int {
	start := len(f.data)
	for _, value := range values {
		f.data = binary.LittleEndian.AppendUint32(f.data, math.Float32bits(value))
	}
	added := accessor{ComponentType: float, Count: len(values) / width, Type: typeOfWidth[width]}
	return f.addAccessor(added, start, target)
}

// addBoundedFloats also states the least and greatest of each component, as positions and times must.
func (f *file) addBoundedFloats(values []float32, width, target int) int {
	least, greatest := make([]float64, width), make([]float64, width)
	for component := range width {
		least[component], greatest[component] = math.Inf(1), math.Inf(-1)
		for i := component; i < len(values); i += width {
			least[component] = min(least[component], float64(values[i]))
			greatest[component] = max(greatest[component], float64(values[i]))
		}
	}

	index := f.addFloats(values, width, target)
	f.Accessors[index].Min, f.Accessors[index].Max = least, greatest
	return index
}

func (f *file) addIndices(indices []uint16) int {
	start := len(f.data)
	for _, index := range indices {
		f.data = binary.LittleEndian.AppendUint16(f.data, index)
	}
	added := accessor{ComponentType: unsignedShort, Count: len(indices), Type: "SCALAR"}
	return f.addAccessor(added, start, elementArrayBuffer)
}

// addAccessor describes the data from a start to the present end.
func (f *file) addAccessor(added accessor, start, target int) int {
	added.BufferView = len(f.BufferViews)
	f.BufferViews = append(f.BufferViews, bufferView{ByteOffset: start, ByteLength: len(f.data) - start, Target: target})
	f.data = padded(f.data, 0)

	f.Accessors = append(f.Accessors, added)
	return len(f.Accessors) - 1
}
