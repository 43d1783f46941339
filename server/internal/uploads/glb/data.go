package glb

import (
	"cmp"
	"encoding/base64"
	"io"
	"strings"

	"github.com/monorail/monorail/editor/fault"
)

// maxZeroBytes bounds the accessors that have no data, for which a browser allocates zeros.
const maxZeroBytes = 1 << 30

type buffer struct {
	URI        *string `json:"uri"`
	ByteLength whole   `json:"byteLength"`
}

type bufferView struct {
	Buffer     whole `json:"buffer"`
	ByteOffset whole `json:"byteOffset"`
	ByteLength whole `json:"byteLength"`
	ByteStride whole `json:"byteStride"`
}

type image struct {
	URI        *string `json:"uri"`
	BufferView *whole  `json:"bufferView"`
}

// array is where a run of elements starts, and what they are made of.
type array struct {
	BufferView    *whole `json:"bufferView"`
	ByteOffset    whole  `json:"byteOffset"`
	ComponentType whole  `json:"componentType"`
}

type accessor struct {
	array
	Type   string `json:"type"`
	Count  whole  `json:"count"`
	Sparse *struct {
		Count   whole `json:"count"`
		Indices array `json:"indices"`
		Values  array `json:"values"`
	} `json:"sparse"`
}

var (
	// componentSizes are in bytes, by OpenGL's number for each type.
	componentSizes  = map[whole]whole{5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4}
	componentCounts = map[string]whole{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}
)

// checkData checks that all of the model's data is in the file, each layer within the one below.
func (d *document) checkData(dataSize int64) error {
	if err := d.checkBuffers(dataSize); err != nil {
		return err
	}
	for i, view := range d.BufferViews {
		if !exists(&view.Buffer, d.Buffers) || view.ByteOffset+view.ByteLength > d.Buffers[view.Buffer].ByteLength {
			return damaged("bufferViews[%d] lies outside its buffer", i)
		}
	}
	if err := d.checkImages(); err != nil {
		return err
	}
	return d.checkAccessors()
}

func (d *document) checkBuffers(dataSize int64) error {
	for i, buffer := range d.Buffers {
		var size int64
		switch {
		case buffer.URI != nil && !isDataURI(*buffer.URI):
			return outside("data", *buffer.URI)
		case buffer.URI != nil:
			size = decodedSize(*buffer.URI)
		case i == 0:
			size = dataSize
		}
		if size < int64(buffer.ByteLength) {
			return damaged("buffers[%d] has %d of its %d bytes", i, size, buffer.ByteLength)
		}
	}
	return nil
}

func (d *document) checkImages() error {
	for i, image := range d.Images {
		if image.URI != nil && !isDataURI(*image.URI) {
			return outside("a texture", *image.URI)
		}
		if image.URI == nil && image.BufferView == nil || !exists(image.BufferView, d.BufferViews) {
			return damaged("images[%d] has no data", i)
		}
	}
	return nil
}

func outside(what, uri string) error {
	return fault.Invalid.Errorf("the model keeps %s outside itself, in %.100q; export it with everything embedded",
		what, uri)
}

// isDataURI is as strict as three.js, which takes one that has no comma or has
// a line break for a relative address, and fetches it.
func isDataURI(uri string) bool {
	scheme, rest, _ := strings.Cut(uri, ":")
	return strings.EqualFold(scheme, "data") && strings.Contains(rest, ",") &&
		!strings.ContainsAny(rest, "\n\r\u2028\u2029")
}

// decodedSize counts the bytes of a data URI, up to the first that is not base64.
func decodedSize(uri string) int64 {
	_, encoded, _ := strings.Cut(uri, ",")
	unpadded := strings.NewReader(strings.TrimRight(encoded, "="))
	size, _ := io.Copy(io.Discard, base64.NewDecoder(base64.RawStdEncoding, unpadded))
	return size
}

func (d *document) checkAccessors() error {
	var zeroBytes whole
	for i, accessor := range d.Accessors {
		elementSize := componentSizes[accessor.ComponentType] * componentCounts[accessor.Type]
		if elementSize == 0 {
			return damaged("accessors[%d] has an unknown type", i)
		}

		fits := true
		if accessor.BufferView == nil {
			zeroBytes += accessor.Count * elementSize
		} else {
			fits = d.holds(accessor.array, accessor.Count, elementSize)
		}
		if sparse := accessor.Sparse; sparse != nil {
			indexSize := componentSizes[sparse.Indices.ComponentType]
			fits = fits && indexSize > 0 &&
				d.holds(sparse.Indices, sparse.Count, indexSize) && d.holds(sparse.Values, sparse.Count, elementSize)
		}
		if !fits {
			return damaged("accessors[%d] lies outside its buffer view", i)
		}
	}

	if zeroBytes > maxZeroBytes {
		return fault.TooLarge.Errorf("the model unpacks to over %d MiB; export it without shape keys", maxZeroBytes>>20)
	}
	return nil
}

// holds reports whether an array's buffer view has room for that many elements.
func (d *document) holds(elements array, count, elementSize whole) bool {
	if elements.BufferView == nil || !exists(elements.BufferView, d.BufferViews) {
		return false
	}
	view := d.BufferViews[*elements.BufferView]
	stride := cmp.Or(view.ByteStride, elementSize)
	end := elements.ByteOffset + (count-1)*stride + elementSize
	return stride >= elementSize && end <= view.ByteLength
}
