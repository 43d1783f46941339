package check

import (
	"fmt"
	"math"

	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/editor/traffic"
)

// What a force comes from, as the subject of its finding. The first four are for a lengthways force, the last two for a jerk.
const (
	FromLaunch  = "launch"
	FromBraking = "braking"
	FromSlope   = "slope"
	FromBend    = "bend"
	FromSpeed   = "speed"
)

// jerkWindow is the time, in seconds, over which a change of force is measured.
const jerkWindow = 1

func checkComfort(s *survey, track *ride.Track) {
	for _, run := range s.distinct(track) {
		checkSpeedStep(s, run)

		cars, ridden := carsOf(run.Train), 0.0
		for i := range run.Legs {
			ridden += run.Legs[i].Length
		}
		c := cabin{survey: s, train: run.Train, step: s.stepOver(ridden * float64(len(cars)))}
		c.moments = momentsOf(run, c.step)
		c.forces = make([]spline.Vec3, len(c.moments))

		stride := s.wagonStride(len(c.moments), len(cars))
		for i := 0; i < len(cars) && !s.stopped(); i += stride {
			c.wagon = &cars[i]
			c.checkForces()
			c.checkJerk()
		}
	}
}

// wagonStride returns 1 unless there is no time to follow every wagon. A coarser step does not
// help a run with very many phases, since each phase adds two moments however short it is.
func (s *survey) wagonStride(moments, wagons int) int {
	const forcesForAll = 20e6
	allowed := max(forcesForAll/float64(len(s.line.Trains)), 2*leastPlacesForOne)
	stride := int(math.Ceil(float64(moments*wagons) / allowed))
	s.skipsWagons = s.skipsWagons || stride > 1 && wagons > 1
	return stride
}

// cabin is one wagon after another, over its train's whole run.
type cabin struct {
	*survey
	train   *ride.Train
	step    float64
	moments []moment

	wagon  *car
	forces []spline.Vec3 // one for each moment
}

func (c *cabin) checkForces() {
	limits := &c.train.Config.Limits
	for i := range c.moments {
		now := &c.moments[i]
		force := forceOn(c.train.Track.Curve, c.wagon, now)
		c.forces[i] = force

		if sideways := math.Abs(force.Y); sideways > limits.LateralG*(1+slack) {
			c.breach(topic{rule: LateralG}, now, measure(sideways, limits.LateralG, schema.Force), "")
		}
		if lengthways := math.Abs(force.X); lengthways > limits.LongitudinalG*(1+slack) {
			subject, detail := causeOfPush(now, force, c.train.Track.Curve.FrameAt(now.low+c.wagon.middle).Tangent.Z)
			c.breach(topic{LongitudinalG, subject}, now, measure(lengthways, limits.LongitudinalG, schema.Force), detail)
		}
	}
}

// causeOfPush is given the sine of the rail's slope.
func causeOfPush(now *moment, force spline.Vec3, grade float64) (subject, detail string) {
	switch ahead := force.X * now.direction; {
	case now.rate > 0 && ahead > 0:
		return FromLaunch, "as it speeds up"
	case now.rate < 0 && ahead < 0:
		return FromBraking, "as it brakes"
	case math.Abs(grade) < math.Abs(force.X)/2:
		return FromBend, "as the wagon swings through the bend"
	default:
		return FromSlope, "on the slope"
	}
}

// checkJerk tries only the windows that start or end at a moment. The force is linear between moments,
// so the greatest change is in one of those.
func (c *cabin) checkJerk() {
	limit := c.train.Config.Limits.Jerk
	earlier, later := lookout{moments: c.moments, forces: c.forces}, lookout{moments: c.moments, forces: c.forces}
	for i := range c.moments {
		now := &c.moments[i]
		change := c.forces[i].Sub(earlier.at(now.time - jerkWindow))
		if coming := later.at(now.time + jerkWindow).Sub(c.forces[i]); coming.Dot(coming) > change.Dot(change) {
			change = coming
		}

		if jerk := change.Length() / jerkWindow; jerk > limit*(1+slack) {
			subject, detail := FromBend, "as the rail bends"
			if math.Abs(change.X) > math.Hypot(change.Y, change.Z) {
				subject, detail = FromSpeed, "as it speeds up or brakes"
			}
			c.breach(topic{Jerk, subject}, now, measure(jerk, limit, schema.Jerk), detail)
		}
	}
}

// breach covers the rail over the whole wagon, so that what all the wagons feel at once is one finding.
func (c *cabin) breach(about topic, now *moment, found Measure, detail string) {
	sample := breach{Measure: found, train: c.train, speed: now.speed, detail: detail}
	c.add(about, sample.around(c.train.Track.Curve, now.low+c.wagon.middle, max(c.wagon.Length+c.wagon.Gap, c.step)))
}

// IsSpeedStep says whether the finding is of the jump between rest and the speed at the end of a leg.
func (f *Finding) IsSpeedStep() bool {
	return f.Rule == LongitudinalG && f.Unit == string(schema.Speed)
}

// checkSpeedStep reports the greatest such jump once, since a config makes the same one at every stop.
func checkSpeedStep(s *survey, run *traffic.Run) {
	var step, head float64
	var wording string
	for _, leg := range run.Legs {
		if first := leg.Phases[0].From; first > step {
			step, head, wording = first, leg.From, "%s jumps from rest to %s; the limit is %s."
		}
		if last := leg.Phases[len(leg.Phases)-1].To; last > step {
			step, head, wording = last, leg.From+float64(leg.Direction)*leg.Length, "%s stops dead from %s; the limit is %s."
		}
	}

	train := run.Train
	if found := measure(step, train.Config.Limits.SpeedStep, schema.Speed); step > found.Limit*(1+slack) {
		value, limit := found.words()
		s.reportAt(train.Track, head, Finding{
			Rule: LongitudinalG, Subject: "train " + train.Record.ID, Train: train.Record.ID, Measure: found,
			Message: fmt.Sprintf(wording, train.Record.Name, value, limit),
		})
	}
}
