package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/monorail/monorail/editor/spline"
)

// aboutTenfold is what sorting costs at ten times the size: n log n, from 2,000 to 20,000.
const aboutTenfold = 13

// scene is a layout, with how much is going on in it.
type scene struct {
	plan
	viewers, edits int
}

// A dimension is one thing of which a large scene has ten times as much as a small one.
type dimension struct {
	name         string
	small, large scene
	tasks        []task
}

// A task is something that is timed. It may first need something that is not.
type task struct {
	name    string
	prepare func(*stage) error
	perform func(*stage) error
}

var (
	importing = task{name: "import", perform: (*stage).create}
	opening   = task{name: "open", prepare: (*stage).closeRoom, perform: (*stage).open}
	exporting = task{name: "export", perform: getting("/export")}
	checking  = task{name: "check", perform: getting("/findings")}
	spawning  = task{name: "spawn all stations", prepare: (*stage).openFresh, perform: (*stage).spawn}
	restoring = task{name: "export the first moment", perform: getting("/history/0/export")}
	showing   = task{name: "join, and see an edit", prepare: (*stage).open, perform: (*stage).show}

	everyTask = []task{importing, opening, exporting, checking, spawning}
)

var dimensions = []dimension{
	{"20,000 points", scene{plan: plan{points: 2000}}, scene{plan: plan{points: 20_000}}, everyTask},
	{
		"  with 2,000 stations and a train",
		scene{plan: plan{points: 2000, stations: 200, trains: 1}},
		scene{plan: plan{points: 20_000, stations: 2000, trains: 1}},
		everyTask[:4],
	},
	{
		"2,000 stations",
		scene{plan: plan{points: 2000, stations: 200, trains: 1}},
		scene{plan: plan{points: 2000, stations: 2000, trains: 1}},
		everyTask,
	},
	{
		"100 trains",
		scene{plan: plan{points: 2000, stations: 200, trains: 10}},
		scene{plan: plan{points: 2000, stations: 200, trains: 100}},
		everyTask,
	},
	{"1,000 viewers", scene{plan: shuttle, viewers: 100}, scene{plan: shuttle, viewers: 1000}, []task{showing}},
	{"10,000 edits", scene{plan: shuttle, edits: 1000}, scene{plan: shuttle, edits: 10_000}, []task{opening, exporting, restoring}},
}

func measureGrowth(ctx context.Context) (rows []row, err error) {
	for _, d := range dimensions {
		small, err := costsIn(ctx, d.small, d.tasks)
		if err != nil {
			return nil, err
		}
		large, err := costsIn(ctx, d.large, d.tasks)
		if err != nil {
			return nil, err
		}

		rows = append(rows, row{work: d.name})
		for i, t := range d.tasks {
			rows = append(rows, growthRow(t.name, small[i], large[i]))
		}
	}
	return rows, nil
}

func growthRow(name string, small, large figures) row {
	inTime := within(name, duration, large["seconds"], small["seconds"], aboutTenfold)
	inMemory := within(name, size, large["bytes"], small["bytes"], aboutTenfold)
	return row{
		work: "    " + name, ours: inTime.ours + ", " + inMemory.ours, peer: inTime.peer + ", " + inMemory.peer,
		ratio: inTime.ratio + ", " + inMemory.ratio, goal: inTime.goal, met: inTime.met && inMemory.met,
	}
}

// costsIn gives each scene a server of its own, and returns the least time and memory that each task took there.
func costsIn(ctx context.Context, what scene, tasks []task) (costs []figures, err error) {
	s, err := startServer(ctx)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	on := &stage{ctx: ctx, server: s, scene: what, file: what.file()}
	if err := on.set(); err != nil {
		return nil, err
	}

	for _, t := range tasks {
		least := figures{}
		for range rounds {
			round, err := on.costOf(t)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", t.name, err)
			}
			least.keepLeast(round)
		}
		costs = append(costs, least)
	}
	return costs, nil
}

// stage is a scene on a server.
type stage struct {
	ctx    context.Context
	server *server
	scene  scene
	file   []byte
	id     string
	moves  int
}

func (s *stage) set() error {
	err := s.create()
	for err == nil && s.moves < s.scene.edits {
		err = s.move()
	}
	return err
}

func (s *stage) costOf(t task) (figures, error) {
	if t.prepare != nil {
		if err := t.prepare(s); err != nil {
			return nil, err
		}
	}
	before, err := s.server.usage(s.ctx)
	if err != nil {
		return nil, err
	}

	began := time.Now()
	if err := t.perform(s); err != nil {
		return nil, err
	}
	took := time.Since(began)

	after, err := s.server.usage(s.ctx)
	return figures{"seconds": took.Seconds(), "bytes": after.allocated - before.allocated}, err
}

func (s *stage) create() (err error) {
	s.id, err = s.server.create(s.ctx, s.file)
	return err
}

func (s *stage) open() error {
	viewer := newCrowd(s.ctx, ignore)
	defer viewer.leave()
	_, err := viewer.join(s.server, s.id, "")
	return err
}

func (s *stage) openFresh() error {
	if err := s.create(); err != nil {
		return err
	}
	return s.open()
}

// closeRoom goes by way of the bin, which spares it a minute's wait.
func (s *stage) closeRoom() error {
	if _, err := s.server.ask(s.ctx, http.MethodDelete, "/api/layouts/"+s.id, nil); err != nil {
		return err
	}
	_, err := s.server.ask(s.ctx, http.MethodPost, "/layouts/"+s.id+"/restore", nil)
	return err
}

func (s *stage) spawn() error {
	return s.server.command(s.ctx, s.id, []byte(`{"type":"spawnStationsAtAllPoints","track":"t"}`))
}

func (s *stage) move() error {
	s.moves++
	index := s.moves * scatteringStep % s.scene.points
	return s.server.command(s.ctx, s.id, movePoint(index, wanderingLine(index + 1)[index].Add(spline.Vec3{Z: float64(s.moves) / 100})))
}

func (s *stage) show() error {
	viewers, err := gather(s.ctx, s.server, s.id, s.scene.viewers)
	if err != nil {
		return err
	}
	defer viewers.leave()
	if err := s.move(); err != nil {
		return err
	}
	return viewers.awaitChange()
}

func getting(path string) func(*stage) error {
	return func(s *stage) error {
		_, err := s.server.ask(s.ctx, http.MethodGet, "/api/layouts/"+s.id+path, nil)
		return err
	}
}
