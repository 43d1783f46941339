package room

import (
	"slices"
	"sync"

	"github.com/monorail/monorail/server/internal/protocol"
)

// News is what the list of layouts shows of the open ones. Rooms write it, so
// that reading it never waits for a room. The zero value is ready.
type News struct {
	mutex      sync.Mutex
	activities map[*room]protocol.Activity
	next       chan struct{}
}

// Read returns the activity of each open layout, and a channel that is closed when anything in the list next changes.
func (n *News) Read() (activities map[string]protocol.Activity, next <-chan struct{}) {
	n.mutex.Lock()
	defer n.mutex.Unlock()

	activities = make(map[string]protocol.Activity, len(n.activities))
	for r, activity := range n.activities {
		activities[r.id] = activity
	}
	if n.next == nil {
		n.next = make(chan struct{})
	}
	return activities, n.next
}

// Announce says that a layout has been made, edited, deleted or restored.
func (n *News) Announce() {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.next != nil {
		close(n.next)
		n.next = nil
	}
}

func (n *News) set(r *room, activity protocol.Activity) {
	n.mutex.Lock()
	if n.activities == nil {
		n.activities = map[*room]protocol.Activity{}
	}
	n.activities[r] = activity
	if !activity.Running && len(activity.People) == 0 {
		delete(n.activities, r)
	}
	n.mutex.Unlock()
	n.Announce()
}

// publish tells the list what is going on in the room, if that has changed.
func (r *room) publish() {
	activity := r.activity
	activity.Running = r.clock.playing && r.traffic.IsRunning()
	if r.peopleChanged {
		activity.People, r.peopleChanged = r.persons(), false
	}

	if activity.Running != r.activity.Running || !slices.Equal(activity.People, r.activity.People) {
		r.activity = activity
		r.news.set(r, activity)
	}
}

// persons lists each person once, however many tabs they have.
func (r *room) persons() (persons []protocol.Person) {
	for _, viewer := range r.people() {
		person := protocol.Person{Name: viewer.peer.Name, Color: viewer.peer.Color}
		if !viewer.peer.Away && !slices.Contains(persons, person) {
			persons = append(persons, person)
		}
	}
	return persons
}
