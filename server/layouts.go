package server

import (
	"context"
	"strconv"

	"github.com/monorail/monorail/editor/layout"
)

// What the pages and the API both do to the list of layouts. Each tells the lists that are open.

func (s *Server) create(ctx context.Context, source *layout.Layout) (id string, err error) {
	defer s.hub.News.Announce()
	return s.store.Create(ctx, source)
}

// createBeside stores a layout under a name, numbered if the list has it already.
func (s *Server) createBeside(ctx context.Context, source *layout.Layout, name string) (id string, err error) {
	summaries, err := s.store.List(ctx)
	if err != nil {
		return "", err
	}
	taken := map[string]bool{}
	for _, summary := range summaries {
		taken[summary.Name] = true
	}

	source.Name = name
	for number := 2; taken[source.Name]; number++ {
		source.Name = name + " " + strconv.Itoa(number)
	}
	return s.create(ctx, source)
}

func (s *Server) createCopy(ctx context.Context, source *layout.Layout) (id string, err error) {
	const longest = 180 // characters, which leaves room for the suffixes within the limit on a name
	return s.createBeside(ctx, source, shortened(source.Name, longest)+" copy")
}

func shortened(name string, longest int) string {
	characters := []rune(name)
	return string(characters[:min(len(characters), longest)])
}

func (s *Server) delete(ctx context.Context, id string) error {
	defer s.hub.News.Announce()
	if err := s.store.Delete(ctx, id); err != nil {
		return err
	}
	s.hub.Evict(id, inBin("this layout was deleted"))
	return nil
}

func (s *Server) restore(ctx context.Context, id string) error {
	defer s.hub.News.Announce()
	return s.store.Restore(ctx, id)
}

func (s *Server) purge(ctx context.Context, id string) error {
	defer s.hub.News.Announce()
	return s.store.Purge(ctx, id)
}
