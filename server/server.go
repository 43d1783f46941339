// Package server is Monorail over HTTP: the pages, the API and the live socket.
// A handler decodes, calls the store or a room, and encodes.
package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"sync"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/samples"
	"github.com/monorail/monorail/server/internal/access"
	"github.com/monorail/monorail/server/internal/room"
	"github.com/monorail/monorail/server/internal/store"
	"github.com/monorail/monorail/server/internal/uploads"
)

// Options configure a [Server].
type Options struct {
	// DataFolder holds the database and the uploads. A new one starts with the samples.
	DataFolder string
	// Client is the built browser client.
	Client fs.FS
	Log    *slog.Logger

	// Token, unless it is empty, is needed for every request but the public ones.
	Token string
	// Hosts are names by which the server may be reached, besides localhost.
	Hosts []string
	// BeyondLoopback lets it be reached by any IP address.
	BeyondLoopback bool
}

// Server is an [http.Handler] that must be closed.
type Server struct {
	store   *store.Store
	uploads *uploads.Folder
	hub     *room.Hub
	policy  access.Policy
	static  *staticFiles
	log     *slog.Logger
	router  http.Handler
	sockets sync.WaitGroup
}

// Open opens the data folder and returns a server for it.
func Open(ctx context.Context, options Options) (*Server, error) {
	files, err := loadStaticFiles(options.Client)
	if err != nil {
		return nil, fmt.Errorf("reading the static files: %w", err)
	}
	database, err := store.Open(ctx, options.DataFolder)
	if err != nil {
		return nil, err
	}
	if err := database.Seed(ctx, samples.Layouts()); err != nil {
		return nil, errors.Join(err, database.Close())
	}
	uploaded, err := uploads.Open(options.DataFolder)
	if err != nil {
		return nil, errors.Join(err, database.Close())
	}

	s := &Server{
		store:   database,
		uploads: uploaded,
		hub:     room.NewHub(database, options.Log),
		policy:  access.Policy{Token: options.Token, Hosts: options.Hosts, AnyAddress: options.BeyondLoopback},
		static:  files,
		log:     options.Log,
	}
	s.router = s.routes()
	return s, nil
}

func (s *Server) routes() http.Handler {
	router := chi.NewRouter()
	router.Use(middleware.Recoverer, middleware.GetHead, securityHeaders, s.require(s.policy.CheckSource))
	router.NotFound(s.handle(func(http.ResponseWriter, *http.Request) error {
		return fault.Missing.Errorf("there is nothing at this address")
	}))
	router.MethodNotAllowed(wrongMethod(router))

	router.Get("/healthz", s.handle(s.health))
	router.Get("/static/{version}/*", s.handle(s.static.serve))
	router.Get("/signin", s.handle(s.signIn))
	router.Post("/signin", s.handle(s.signIn))

	router.Group(func(private chi.Router) {
		private.Use(s.require(s.policy.CheckToken))

		private.Get("/", s.handle(s.homePage))
		private.Post("/layouts", s.handle(s.createFromForm))
		private.Get("/layouts/{id}", s.handle(s.editorPage))
		private.Get("/layouts/{id}/plan.svg", s.handle(s.plan))
		private.Post("/layouts/{id}/rename", s.handle(s.renameFromForm))
		private.Post("/layouts/{id}/duplicate", s.handle(s.duplicateFromForm))
		private.Post("/layouts/{id}/delete", s.handle(s.deleteFromForm))
		private.Post("/layouts/{id}/restore", s.handle(s.restoreFromForm))

		private.Get("/api/layouts", s.handle(s.listLayouts))
		private.Post("/api/layouts", s.handle(s.importLayout))
		private.Delete("/api/layouts/{id}", s.handle(s.deleteLayout))
		private.Get("/api/layouts/{id}/export", s.handle(s.exportLayout))
		private.Post("/api/layouts/{id}/commands", s.handle(s.runCommand))
		private.Get("/api/layouts/{id}/live", s.handle(s.live))
		private.Post("/api/layouts/{id}/assets", s.handle(s.upload))
		private.Get("/api/layouts/{id}/assets/{hash}", s.handle(s.download))
	})
	return router
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.router.ServeHTTP(w, r)
}

// Close closes every room and socket, and then the database. Call it once the
// HTTP server has stopped taking requests: its own shutdown leaves sockets open.
func (s *Server) Close() error {
	s.hub.Stop()
	s.sockets.Wait()
	return s.store.Close()
}

func (s *Server) require(check func(*http.Request) error) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return s.handle(func(w http.ResponseWriter, r *http.Request) error {
			if err := check(r); err != nil {
				return err
			}
			next.ServeHTTP(w, r)
			return nil
		})
	}
}

func securityHeaders(next http.Handler) http.Handler {
	// three.js reads what is embedded in a model through blob: and data: addresses.
	const policy = "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' blob: data:; " +
		"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
