// Package table reads positions from CSV files and NoLimits 2 exports, and writes a rail's samples as CSV.
package table

import (
	"bytes"
	"encoding/csv"

	"github.com/monorail/monorail/editor/export"
	"github.com/monorail/monorail/editor/interchange/internal/coords"
	"github.com/monorail/monorail/editor/internal/spreadsheet"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/editor/text"
)

var sampleHeader = []string{
	"track", "distance", "x", "y", "z",
	"forward_x", "forward_y", "forward_z", "right_x", "right_y", "right_z", "up_x", "up_y", "up_z",
}

// Write returns evenly spaced samples of every track, at most a spacing of centimetres apart.
func Write(source *layout.Layout, spacing float64, axes coords.Axes) ([]byte, error) {
	line := ride.Bake(source)
	if err := export.CheckSpacing(line, spacing); err != nil {
		return nil, err
	}

	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	_ = writer.Write(sampleHeader) // A buffer cannot fail to be written.
	for _, track := range line.Tracks {
		for distance, at := range export.Samples(track, spacing) {
			row := []string{spreadsheet.Text(track.Name), decimal(distance / axes.Size())}
			for _, v := range []spline.Vec3{axes.Out(at.Position), axes.Turn(at.Forward), axes.Turn(at.Right), axes.Turn(at.Up)} {
				row = append(row, decimal(v.X), decimal(v.Y), decimal(v.Z))
			}
			_ = writer.Write(row)
		}
	}
	writer.Flush()
	return out.Bytes(), nil
}

func decimal(value float64) string {
	return text.Decimal(value, 6)
}
