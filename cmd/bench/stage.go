package main

import (
	"context"
	"net/http"
	"time"

	"github.com/monorail/monorail/editor/spline"
)

// stage is a scene on a server of its own.
type stage struct {
	ctx    context.Context
	server *server
	scene  scene
	file   []byte
	line   []spline.Vec3
	id     string
	moves  int
}

func setStage(ctx context.Context, what scene) (*stage, error) {
	started, err := startServer(ctx)
	if err != nil {
		return nil, err
	}

	s := &stage{ctx: ctx, server: started, scene: what, file: what.file(), line: wanderingLine(what.points)}
	err = s.create()
	for err == nil && s.moves < what.edits {
		err = s.move()
	}
	if err != nil {
		started.stop()
		return nil, err
	}
	return s, nil
}

// costs has the time of each run of a task, and what the server allocated for it.
type costs struct {
	seconds, bytes []float64
}

func (s *stage) run(t task, into *costs) error {
	if t.prepare != nil {
		if err := t.prepare(s); err != nil {
			return err
		}
	}
	before, err := s.server.usage(s.ctx)
	if err != nil {
		return err
	}

	began := time.Now()
	if err := t.perform(s); err != nil {
		return err
	}
	into.seconds = append(into.seconds, time.Since(began).Seconds())

	after, err := s.server.usage(s.ctx)
	into.bytes = append(into.bytes, after.allocated-before.allocated)
	return err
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
	index := s.moves * scatteringStep % len(s.line)
	raised := s.line[index].Add(spline.Vec3{Z: float64(s.moves) / 100})
	return s.server.command(s.ctx, s.id, movePoint(index, raised))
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
