package check

import (
	"cmp"
	"iter"
	"slices"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// joinGap is how near, in cm, two breaches must be to make one finding.
const joinGap = 500

// topic is what breaches must share to make one finding.
type topic struct {
	rule    Rule
	subject string
}

// breach is a stretch of rail on which a rule is broken, and its worst spot.
type breach struct {
	from, to, at float64
	Measure
	train *ride.Train
	speed float64
	// detail is the part of the message that the topic does not decide.
	detail string
}

// around places a breach on a length of rail with its middle at a distance.
func (b breach) around(curve *spline.Curve, distance, length float64) breach {
	b.at = curve.Normalize(distance)
	b.from, b.to = max(b.at-length/2, 0), min(b.at+length/2, curve.Length())
	return b
}

func (b *breach) touches(other *breach) bool {
	return b.from <= other.to+joinGap && other.from <= b.to+joinGap
}

func (b *breach) absorb(other *breach) {
	from, to := min(b.from, other.from), max(b.to, other.to)
	if other.excess() > b.excess() {
		*b = *other
	}
	b.from, b.to = from, to
}

// stretches gathers the breaches on one track, from any wagon, leg or train, and joins those that touch.
type stretches struct {
	breaches map[topic][]breach
}

func (s *stretches) add(about topic, next breach) {
	if s.breaches == nil {
		s.breaches = map[topic][]breach{}
	}
	known := s.breaches[about]
	if last := len(known) - 1; last >= 0 && known[last].touches(&next) {
		known[last].absorb(&next)
	} else {
		s.breaches[about] = append(known, next)
	}
}

// takeStretches yields each joined stretch, and forgets them all.
func (s *stretches) takeStretches(curve *spline.Curve) iter.Seq2[topic, breach] {
	breaches := s.breaches
	s.breaches = nil
	return func(yield func(topic, breach) bool) {
		for about, pieces := range breaches {
			for _, stretch := range joined(pieces, curve) {
				if !yield(about, stretch) {
					return
				}
			}
		}
	}
}

func joined(pieces []breach, curve *spline.Curve) []breach {
	slices.SortStableFunc(pieces, func(a, b breach) int { return cmp.Compare(a.from, b.from) })
	whole := pieces[:1]
	for _, piece := range pieces[1:] {
		if last := &whole[len(whole)-1]; last.touches(&piece) {
			last.absorb(&piece)
		} else {
			whole = append(whole, piece)
		}
	}

	if curve.Closed() && len(whole) > 1 {
		nextLap, last := whole[0], &whole[len(whole)-1]
		nextLap.from += curve.Length()
		nextLap.to += curve.Length()
		if last.touches(&nextLap) {
			last.absorb(&nextLap)
			return whole[1:]
		}
	}
	return whole
}

func (s *survey) reportStretch(track *ride.Track, about topic, worst breach) {
	if about.rule == Radius && worst.Value < cuspRadius {
		return // It is reported as a kink.
	}

	finding := Finding{
		Rule: about.rule, Subject: about.subject, Message: describe(about.rule, worst),
		From: worst.from, To: worst.to, At: worst.at, Measure: worst.Measure, Speed: worst.speed,
	}
	if worst.train != nil {
		finding.Train = worst.train.Record.ID
	}
	s.report(track, finding)
}
