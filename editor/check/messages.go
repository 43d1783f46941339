package check

import (
	"fmt"
	"math"

	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/text"
)

// describe writes a finding's message, which must make sense without the editor.
func describe(rule Rule, worst violation) string {
	value, limit := worst.formatted()
	var train string
	if worst.train != nil {
		train = worst.train.Record.Name
	}

	switch rule {
	case Kink:
		return worst.detail + "."
	case WagonClash:
		return fmt.Sprintf("In this curve, %s of %s overlap by %s.", worst.detail, train, value)
	case Clearance:
		return fmt.Sprintf("%s hits %s, by %s.", train, worst.detail, value)
	case Radius:
		return fmt.Sprintf("The rail curves with a radius of %s; the limit is %s.", value, limit)
	case Grade:
		return fmt.Sprintf("The rail has a grade of %s; the limit is %s.", value, limit)
	case LateralG:
		return fmt.Sprintf("Riders of %s feel %s sideways at %s; the limit is %s.", train, value, speed(worst.speed), limit)
	case LongitudinalG:
		return fmt.Sprintf("Riders of %s feel %s lengthways %s; the limit is %s.", train, value, worst.detail, limit)
	default:
		return fmt.Sprintf("Riders of %s feel a jerk of %s %s; the limit is %s.", train, value, worst.detail, limit)
	}
}

// formatted writes the value and the limit with their unit, and with enough digits to tell them apart.
func (m Measure) formatted() (value, limit string) {
	const maxExtraDecimals = 3
	for extra := 0; value == limit && extra <= maxExtraDecimals; extra++ {
		value, limit = quantity(m.Value, schema.Unit(m.Unit), extra), quantity(m.Limit, schema.Unit(m.Unit), extra)
	}
	return value, limit
}

func quantity(value float64, unit schema.Unit, extraDecimals int) string {
	const centimetresPerMetre = 100
	switch {
	case unit == schema.Length && math.Abs(value) >= centimetresPerMetre:
		return text.Decimal(value/centimetresPerMetre, 1+extraDecimals) + " m"
	case unit == schema.Speed:
		return text.Decimal(value/schema.KilometreAnHour, 1+extraDecimals) + " km/h"
	case unit == schema.Force || unit == schema.Jerk:
		return text.Decimal(value, 2+extraDecimals) + " " + string(unit)
	default:
		return text.Decimal(value, 1+extraDecimals) + " " + string(unit)
	}
}

func metres(centimetres float64) string {
	return quantity(centimetres, schema.Length, 0)
}

func speed(centimetresASecond float64) string {
	return quantity(centimetresASecond, schema.Speed, 0)
}
