package uploads

import (
	"encoding/binary"
	"io"
)

// oriented swaps the sides of an image whose EXIF block, which may be nil, turns it by a quarter.
func (d dimensions) oriented(exif *io.SectionReader) dimensions {
	const firstSideways, lastSideways = 5, 8
	if exif == nil {
		return d
	}
	if turn := orientation(exif); firstSideways <= turn && turn <= lastSideways {
		return dimensions{Width: d.Height, Height: d.Width}
	}
	return d
}

// orientation reads that tag from the first directory of an EXIF block. Like a
// browser, it takes a block that it cannot read for an upright image.
func orientation(exif *io.SectionReader) uint16 {
	const (
		upright        = 1
		orientationTag = 0x0112

		// In bytes.
		headerSize, countSize, entrySize = 8, 2, 12
		valueOffset                      = 8
	)

	header := readAt(exif, 0, headerSize)
	if len(header) < headerSize {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if string(header[:2]) == "II" {
		order = binary.LittleEndian
	}

	directory := int64(order.Uint32(header[4:]))
	count := readAt(exif, directory, countSize)
	if len(count) < countSize {
		return upright
	}
	entries := readAt(exif, directory+countSize, int(order.Uint16(count))*entrySize)
	for ; len(entries) >= entrySize; entries = entries[entrySize:] {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[valueOffset:])
		}
	}
	return upright
}
