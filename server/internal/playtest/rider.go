package playtest

import (
	"math"
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/roles"
)

const (
	// maxRoundTrip is how many seconds a message may usually take, there and back.
	maxRoundTrip = 2.0
	// maxStall is how many seconds' worth of reports may be held up, and then arrive at once.
	maxStall = 10.0
	// stationMargin is how far beyond a platform's ends, in centimetres, a rider may respawn.
	stationMargin = 2000
)

type rider struct {
	protocol.Rider
	role roles.Role
	// entry is where they joined, and so where they respawn in a layout with no station.
	entry       spline.Vec3
	corrections int

	// spentUntil is the time on the stopwatch that their travel so far accounts for.
	spentUntil float64
	// unsettledUntil is how long they may be thrown any distance by an edit that moved what they stood on.
	unsettledUntil float64
}

func newRider(person Person, motion protocol.Motion, entry spline.Vec3, now float64) *rider {
	return &rider{Rider: protocol.Rider{ID: person.ID, Motion: motion}, role: person.Role, entry: entry, spentUntil: now - maxRoundTrip}
}

// middleOf returns the place from which a rider reaches.
func (p *Playtest) middleOf(r *rider) protocol.Place {
	middle := r.Motion.Place
	middle.Position.Z += p.limits.Height / 2
	return middle
}

func (p *Playtest) move(r *rider, action protocol.Action) error {
	return p.report(r, action, p.checkTravel)
}

func (p *Playtest) respawn(r *rider, action protocol.Action) error {
	return p.report(r, action, p.checkRespawn)
}

// report passes on a rider's new motion, or sends them back to the last one that was possible.
func (p *Playtest) report(r *rider, action protocol.Action, checkArrival func(*rider, protocol.Motion) error) error {
	// Reports that were sent before the last correction are also wrong, and need no second correction.
	if action.Corrections < r.corrections {
		return nil
	}
	if action.Motion == nil {
		return required("motion")
	}

	err := p.checkMotion(action.Motion)
	if err == nil {
		err = checkArrival(r, *action.Motion)
	}
	switch {
	case err == nil:
		r.Motion = *action.Motion
		p.room.Send(r.Rider, slices.DeleteFunc(p.riderIDs(), func(id string) bool { return id == r.ID })...)
	case p.room.Stopwatch() < r.unsettledUntil:
		// The rider's browser has not yet received the edit that made this move invalid. It will correct itself when it does.
	default:
		p.correct(r, action.Do, err)
	}
	return nil
}

func (p *Playtest) correct(r *rider, do string, cause error) {
	r.corrections++
	r.Motion.Velocity, r.Motion.Gait = spline.Vec3{}, protocol.Airborne
	p.room.Send(protocol.ActionRefused{Do: do, Error: fault.From(cause), Motion: &r.Motion, Corrections: r.corrections}, r.ID)
}

// checkMotion refuses a motion that is impossible wherever the rider was before.
func (p *Playtest) checkMotion(motion *protocol.Motion) error {
	if motion == nil {
		return required("motion")
	}
	if err := p.checkPlace("motion", motion.Place); err != nil {
		return err
	}

	q := motion.Rotation
	if size := math.Hypot(math.Hypot(q[0], q[1]), math.Hypot(q[2], q[3])); math.Abs(size-1) > 0.01 {
		return fault.Invalid.At("motion.rotation", "needs a unit quaternion")
	}
	if motion.Velocity.Length() > p.limits.fastest {
		return fault.Invalid.At("motion.velocity", "is faster than anything in this layout can go")
	}
	return p.checkGait(motion)
}

func (p *Playtest) checkGait(motion *protocol.Motion) error {
	allowed, exists := map[protocol.Gait]bool{
		protocol.Walking:     true,
		protocol.Airborne:    true,
		protocol.WallRunning: p.limits.WallRun,
		protocol.Homing:      p.limits.Grind && p.limits.Homing,
		protocol.Grinding:    p.limits.Grind,
	}[motion.Gait]

	switch {
	case !exists:
		return fault.Invalid.At("motion.gait", "there is no gait %.40q", motion.Gait)
	case !allowed:
		return fault.NotNow.At("motion.gait", "%s is switched off in this layout", motion.Gait)
	case motion.Gait == protocol.Grinding && !p.isOnGrindRail(p.inWorld(motion.Place)):
		return fault.NotNow.At("motion.gait", "there is no grind rail here")
	}
	return nil
}

func (p *Playtest) isOnGrindRail(feet spline.Vec3) bool {
	document := p.room.Document()
	return slices.ContainsFunc(document.Layout.Tracks, func(track layout.Track) bool {
		if track.Grind == layout.GrindOff {
			return false
		}
		curve := document.Line.Track(track.ID).Curve
		return curve.PositionAt(curve.Nearest(feet)).Sub(feet).Length() <= track.GrindRadius+p.limits.reach
	})
}

// checkTravel limits a rider's average speed, like a token bucket: distance costs time, and only a little
// time can be saved up. That tolerates reports that were delayed and then arrive together.
func (p *Playtest) checkTravel(r *rider, to protocol.Motion) error {
	now, from := p.room.Stopwatch(), r.Motion
	if now < r.unsettledUntil {
		return nil
	}

	speedBefore := max(from.Velocity.Length(), p.limits.onFoot)
	keptWalking := from.Gait == protocol.Walking && to.Gait == protocol.Walking && sameBase(from.Base, to.Base)
	if keptWalking && to.Velocity.Length() > limitTolerance*speedBefore {
		return fault.NotNow.Errorf("a rider cannot run that fast")
	}

	// A train carries its riders, and shoves those in its way.
	speed := limitTolerance * max(speedBefore, to.Velocity.Length())
	if from.Base == nil || !sameBase(from.Base, to.Base) {
		speed += p.fastestTrain()
	}
	spentUntil := max(r.spentUntil, now-maxStall) + p.between(from.Place, to.Place)/speed
	if spentUntil > now {
		return fault.NotNow.Errorf("a rider cannot have come that far")
	}
	r.spentUntil = spentUntil
	return nil
}

func (p *Playtest) checkRespawn(r *rider, to protocol.Motion) error {
	spot := p.inWorld(to.Place)
	// What they joined on may have been deleted since, so any height under that spot will do.
	entry := r.entry
	entry.Z = min(entry.Z, spot.Z)
	if spot.Sub(entry).Length() <= stationMargin || p.isAtStation(spot) {
		return nil
	}
	return fault.NotNow.At("motion.position", "is neither at a station nor where you joined")
}

func (p *Playtest) isAtStation(spot spline.Vec3) bool {
	hang := 0.0
	for _, config := range p.room.Document().Layout.Configs {
		hang = max(hang, config.HangOffset)
	}
	return slices.ContainsFunc(p.room.Document().Line.Tracks, func(track *ride.Track) bool {
		return slices.ContainsFunc(track.Stations, func(station *ride.Station) bool {
			toPlatform := math.Abs(station.Record.Offset - station.Record.PlatformOffset)
			extent := station.Record.PlatformLength + toPlatform + hang + stationMargin
			return station.RailPoint.Sub(spot).Length() <= extent
		})
	})
}
