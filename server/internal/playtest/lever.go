package playtest

import (
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/protocol"
)

// leverHeightShare is how high a wagon's lever is, as a share of the wagon's height.
const leverHeightShare = 1.0 / 3

// CheckLever refuses a rider who is not in reach of one of a train's levers. Each wagon has one in its
// middle, at a third of its height. Someone who is not in the playtest has the editor's lever, and may pull it.
func (p *Playtest) CheckLever(person string, train *ride.Train) error {
	r := p.riders[person]
	if r == nil {
		return nil
	}

	if base := r.Motion.Base; base != nil && base.Train == train.Record.ID {
		if _, wagon := p.wagonOf(base); wagon != nil {
			lever := protocol.Place{Base: base, Position: spline.Vec3{Z: wagon.Height * leverHeightShare}}
			if p.between(p.middleOf(r), lever) <= p.limits.reach {
				return nil
			}
		}
	}
	return fault.NotNow.Errorf("the lever is out of reach: it is in the middle of each wagon of %q", train.Record.Name)
}
