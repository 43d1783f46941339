package editor

import (
	"cmp"
	"math"
	"slices"
)

// list is one list of records in a draft. Records are pointers to the structs
// of package layout, and stay valid until the next add.
type list interface {
	// find returns a record that must not be changed, or nil.
	find(id string) (record any, order float64)
	// edit returns a record that may be changed, or nil.
	edit(id string) (record any, order *float64)
	// add appends a blank record, with an order after all others.
	add(id string) (record any, order *float64)
	remove(id string)
	ids() []string
	// finish puts the list in order. It calls willMove before it alters a record's order.
	finish(willMove func(id string))
	count() int
}

// scansBeforeIndex is how many lookups cost about as much as building an index.
const scansBeforeIndex = 16

// listOf copies its records on the first write, so that the document stays as it is.
type listOf[T any] struct {
	records  []T
	identify func(*T) (id *string, order *float64)

	copied    bool
	needsSort bool // records were added, removed or reordered
	highest   float64
	scans     int
	found     int // by the last scan; one op looks up its record several times
	// originalIndex, unless it is nil, knows where each record was when the draft began.
	originalIndex func(id string) (int, bool)
	// edited has the index of each record that was handed out to be changed.
	edited []int
	index  map[string]int
}

func newList[T any](records []T, identify func(*T) (*string, *float64)) *listOf[T] {
	l := &listOf[T]{records: records, identify: identify}
	if len(records) > 0 {
		l.highest = l.orderAt(len(records) - 1)
	}
	return l
}

func (l *listOf[T]) idAt(i int) string {
	id, _ := l.identify(&l.records[i])
	return *id
}

func (l *listOf[T]) orderAt(i int) float64 {
	_, order := l.identify(&l.records[i])
	return *order
}

func (l *listOf[T]) indexOf(id string) (int, bool) {
	if l.found < len(l.records) && l.idAt(l.found) == id {
		return l.found, true
	}
	if l.originalIndex != nil {
		if i, existed := l.originalIndex(id); existed && i < len(l.records) && l.idAt(i) == id {
			return i, true
		}
	}
	if l.scans++; l.index == nil && l.scans > scansBeforeIndex {
		l.index = make(map[string]int, len(l.records))
		for i := range l.records {
			l.index[l.idAt(i)] = i
		}
	}
	if l.index != nil {
		i, found := l.index[id]
		return i, found
	}

	for i := range l.records {
		if l.idAt(i) == id {
			l.found = i
			return i, true
		}
	}
	return 0, false
}

func (l *listOf[T]) own() {
	if !l.copied {
		l.records = slices.Clone(l.records)
		l.copied = true
	}
}

func (l *listOf[T]) find(id string) (any, float64) {
	i, found := l.indexOf(id)
	if !found {
		return nil, 0
	}
	return &l.records[i], l.orderAt(i)
}

func (l *listOf[T]) edit(id string) (any, *float64) {
	i, found := l.indexOf(id)
	if !found {
		return nil, nil
	}
	l.own()
	l.edited = append(l.edited, i)
	_, order := l.identify(&l.records[i])
	return &l.records[i], order
}

func (l *listOf[T]) add(id string) (any, *float64) {
	l.own()
	if count := len(l.records); count > 0 {
		l.highest = max(l.highest, l.orderAt(count-1))
	}
	l.highest = math.Floor(l.highest) + 1
	l.needsSort = true

	l.records = append(l.records, *new(T))
	last := len(l.records) - 1
	if l.index != nil {
		l.index[id] = last
	}
	newID, order := l.identify(&l.records[last])
	*newID, *order = id, l.highest
	return &l.records[last], order
}

// remove blanks the id, and finish closes the hole, so that many removals cost one pass.
func (l *listOf[T]) remove(id string) {
	if i, found := l.indexOf(id); found {
		l.own()
		blank, _ := l.identify(&l.records[i])
		*blank = ""
		delete(l.index, id)
		l.needsSort = true
	}
}

func (l *listOf[T]) ids() []string {
	ids := make([]string, 0, len(l.records))
	for i := range l.records {
		if id := l.idAt(i); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

func (l *listOf[T]) count() int {
	return len(l.records)
}

func (l *listOf[T]) finish(willMove func(id string)) {
	if l.records == nil {
		l.records = []T{} // so that JSON has [] and not null
	}
	l.needsSort = l.needsSort || slices.ContainsFunc(l.edited, l.isTooClose)
	if !l.needsSort {
		return
	}

	l.records = slices.DeleteFunc(l.records, func(record T) bool {
		id, _ := l.identify(&record)
		return *id == ""
	})
	slices.SortFunc(l.records, func(a, b T) int {
		idA, orderA := l.identify(&a)
		idB, orderB := l.identify(&b)
		return cmp.Or(cmp.Compare(*orderA, *orderB), cmp.Compare(*idA, *idB))
	})
	l.index, l.scans = nil, 0
	l.spread(willMove)
	l.renumber(willMove)
}
