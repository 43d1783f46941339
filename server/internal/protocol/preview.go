package protocol

import (
	"github.com/monorail/monorail/editor/interchange"
	"github.com/monorail/monorail/editor/ride"
)

// maxPreviewTracks is how many tracks a preview lists.
const maxPreviewTracks = 50

// ImportPreview is what an import would bring.
type ImportPreview struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Used has the settings that matter to the file, with the values that they had.
	Used   interchange.Settings `json:"used"`
	Tracks []TrackPreview       `json:"tracks"`
	// IsLayout says that the file is a layout, or the zip of one.
	IsLayout bool `json:"isLayout"`
	// Plan is an SVG picture of it from above.
	Plan     string   `json:"plan"`
	Notes    []string `json:"notes,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// TrackPreview sums up a track.
type TrackPreview struct {
	Name     string  `json:"name"`
	Length   float64 `json:"length"`
	Closed   bool    `json:"closed"`
	Points   int     `json:"points"`
	Stations int     `json:"stations"`
}

// PreviewOf describes an import.
func PreviewOf(imported *interchange.Imported, plan string) ImportPreview {
	preview := ImportPreview{
		Name: imported.Layout.Name, Summary: imported.Summary(), Used: imported.Used, Tracks: []TrackPreview{},
		IsLayout: imported.IsLayout, Plan: plan, Notes: imported.Notes, Warnings: imported.Warnings,
	}
	tracks := ride.Bake(imported.Layout).Tracks
	for _, track := range tracks[:min(len(tracks), maxPreviewTracks)] {
		curve := track.Curve
		preview.Tracks = append(preview.Tracks, TrackPreview{track.Name, curve.Length(), curve.Closed(), len(track.Points), len(track.Stations)})
	}
	return preview
}
