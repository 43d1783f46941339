package ride

import (
	"cmp"
)

// constantRate is the exponent of constant acceleration or braking.
const constantRate = 0.5

// profile works out the speed along one leg, as the lowest of its limits.
type profile struct {
	train      *Train
	from       float64 // the head at the start
	direction  Direction
	length     float64
	cruise     float64
	startSpeed float64 // 0, except on a leg that was planned again after an edit
}

func (t *Train) phases(to Target, startSpeed float64) (phases []Phase, zonesMet int) {
	p := profile{train: t, from: to.From, direction: to.Direction, length: to.Length}
	p.cruise = max(cmp.Or(to.Station.Record.LegSpeed, t.Config.MaxSpeed), t.Config.MinApproachSpeed)
	p.startSpeed = startSpeed

	var zoneLimits []limit
	low, high := p.reach()
	for _, z := range t.Track.zones {
		if z.start <= high && z.start+z.length >= low || p.mayMeetAcrossSeam(z, low, high) {
			zoneLimits = p.appendZone(zoneLimits, z)
		}
	}

	lowest := lowestOf(append([]limit{p.launch(), p.braking()}, zoneLimits...))
	phases = make([]Phase, len(lowest))
	for i, piece := range lowest {
		phases[i] = Phase{Length: piece.end - piece.start, From: piece.from, To: piece.to, Exponent: piece.exponent}
	}
	return phases, len(zoneLimits)
}

// reach returns two distances outside which no zone matters to the leg. That lets thousands of zones be skipped quickly.
func (p *profile) reach() (low, high float64) {
	config, ratio := p.train.Config, p.topSpeed()/p.cruise
	margin := p.train.Length + ratio*ratio*max(config.AccelDistance, config.StartSlowingDistance)
	end := p.from + p.direction.times(p.length)
	return min(p.from, end) - margin, max(p.from, end) + margin
}

func (p *profile) mayMeetAcrossSeam(z zone, low, high float64) bool {
	curve := p.train.Track.Curve
	return curve.Closed() && (low < 0 || high > curve.Length() || z.start+z.length > curve.Length())
}

// rampLimit holds the train to the pieces of a ramp, but not under the speed floor.
func (p *profile) rampLimit(pieces ...piece) limit {
	return newLimit(p.length, p.train.Config.MinApproachSpeed, p.topSpeed(), pieces...)
}

func (p *profile) topSpeed() float64 {
	return max(p.cruise, p.startSpeed)
}

// launch takes the train from its start speed to cruise speed, and holds it there.
func (p *profile) launch() limit {
	config := p.train.Config
	var pieces []piece
	if p.startSpeed > p.cruise {
		pieces = []piece{{0, config.StartSlowingDistance, p.startSpeed, p.cruise, constantRate}}
	} else {
		shape := newRamp(config.UseCurves, config.AccelCurve, config.AccelExponent)
		entry := shape.lowestAlpha(p.startSpeed/p.cruise, 0)
		pieces = shape.pieces(-entry*config.AccelDistance, config.AccelDistance, p.cruise)
	}
	return p.rampLimit(append(pieces, steady(pieces[len(pieces)-1].end, p.length, p.cruise))...)
}

// braking brings the train to the mark, over less than the config's distance
// if it is already too fast for that.
func (p *profile) braking() limit {
	config := p.train.Config
	shape := newRamp(config.UseCurves, config.DecelCurve, config.DecelExponent)
	reach := config.StartSlowingDistance

	// With no room to fall to cruise speed first, brake from the start speed itself.
	top := p.cruise
	if p.length < 2*reach {
		top = p.topSpeed()
	}
	if p.startSpeed > config.MinApproachSpeed && p.length < reach {
		reach = p.length / shape.lowestAlpha(p.startSpeed/top, p.length/reach)
	}
	return p.rampLimit(shape.pieces(p.length, -reach, top)...)
}

// appendZone adds a zone's limit for each time that the leg can feel it.
func (p *profile) appendZone(limits []limit, z zone) []limit {
	if z.speed >= p.topSpeed() {
		return limits
	}

	nearEdge := z.start
	if p.direction == Backward {
		nearEdge += z.length
	}
	enter := p.direction.times(nearEdge - p.from)
	inside := z.length + p.train.Length

	curve := p.train.Track.Curve
	if !curve.Closed() {
		return p.appendPass(limits, enter, enter+inside, z.speed)
	}
	enter = curve.Normalize(enter)
	for _, lap := range [...]float64{-curve.Length(), 0, curve.Length()} {
		limits = p.appendPass(limits, enter+lap, enter+lap+inside, z.speed)
	}
	return limits
}

// appendPass is for a zone that the head enters, and the tail leaves, at two distances along the leg.
// Out of the leg's reach, it adds nothing.
func (p *profile) appendPass(limits []limit, enter, leave, speed float64) []limit {
	config := p.train.Config
	top := p.topSpeed()
	squaresToShed := top*top - speed*speed

	// Rates are changes in speed² per centimetre.
	brakeRate := p.cruise * p.cruise / config.StartSlowingDistance
	accelRate := p.cruise * p.cruise / config.AccelDistance
	if enter > 0 {
		brakeRate = max(brakeRate, (p.startSpeed*p.startSpeed-speed*speed)/enter)
	}

	start, end := enter-squaresToShed/brakeRate, leave+squaresToShed/accelRate
	if start >= p.length || end <= 0 {
		return limits
	}
	// The speed floor is for the ramps. A zone may be slower, and only its own speed bounds it.
	return append(limits, newLimit(p.length, speed, top,
		piece{start, enter, top, speed, constantRate},
		steady(enter, leave, speed),
		piece{leave, end, speed, top, constantRate},
	))
}
