package layout

// GeoOrigin is where on Earth position zero is. Altitude is in centimetres.
type GeoOrigin struct {
	Longitude float64 `json:"longitude"`
	Latitude  float64 `json:"latitude"`
	Altitude  float64 `json:"altitude"`
}

// Unreal has the classes of the actors in an export for that engine.
type Unreal struct {
	TrackClass      string `json:"trackClass"`
	SplineComponent string `json:"splineComponent"`
	StationClass    string `json:"stationClass"`
	TrainClass      string `json:"trainClass"`
	MarkerClass     string `json:"markerClass"`
}

// Properties is the text of a JSON object that means something to the game alone. It is empty when unset.
type Properties string

// MarshalJSON writes the object as it is.
func (p Properties) MarshalJSON() ([]byte, error) {
	if p == "" {
		return []byte("null"), nil
	}
	return []byte(p), nil
}

// UnmarshalJSON keeps the text. It checks nothing: [Decode] does.
func (p *Properties) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*p = Properties(data)
	}
	return nil
}
