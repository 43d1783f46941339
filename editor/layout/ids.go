package layout

import (
	"fmt"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/schema"
)

// idList gathers the ids of one list in a file.
type idList struct {
	kind    *schema.Kind
	ids     []string
	indexOf map[string]int
}

func newIDList(kind *schema.Kind, count int) *idList {
	return &idList{kind: kind, ids: make([]string, count), indexOf: make(map[string]int, count)}
}

func (l *idList) read(i int, values schema.Values, listPlace string) error {
	raw, given := take(values, "id")
	if !given {
		return nil
	}

	place := schema.At(schema.Index(listPlace, i), "id")
	id, err := schema.ReadID(raw, place)
	if err != nil {
		return err
	}
	if first, taken := l.indexOf[id]; taken {
		return fault.Invalid.At(place, "%q is already the id of %s", id, schema.Index(listPlace, first))
	}
	l.ids[i] = id
	l.indexOf[id] = i
	return nil
}

// complete makes up the missing ids from their places, so that the same file
// always gets the same ones.
func (l *idList) complete() []string {
	for i := range l.ids {
		for attempt := 1; l.ids[i] == ""; attempt++ {
			id := fmt.Sprintf("%s-%d", l.kind.Name, i+1)
			if attempt > 1 {
				id = fmt.Sprintf("%s-%d", id, attempt)
			}
			if _, taken := l.indexOf[id]; !taken {
				l.ids[i] = id
			}
		}
	}
	return l.ids
}
