// Package metrics holds what a server counts, and serves it to Prometheus. docs/operations.md lists each metric.
package metrics

import (
	"log/slog"
	"net/http"
	"runtime/debug"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/monorail/monorail/editor/fault"
)

// Metrics belong to one server, so that several can share a process. No label holds anything that a client chose.
type Metrics struct {
	// Handler serves them all, with those of the Go runtime and of the process.
	Handler http.Handler

	Requests       *prometheus.CounterVec   // by method, route and status
	RequestSeconds *prometheus.HistogramVec // by route
	Sockets        prometheus.Gauge
	SentBytes      prometheus.Counter

	Rooms          prometheus.Gauge
	Commands       *prometheus.CounterVec // by outcome
	CommitSeconds  prometheus.Histogram
	ViewersDropped prometheus.Counter
	Panics         prometheus.Counter
}

// New returns metrics that are all at zero.
func New(version string) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	own := promauto.With(prometheus.WrapRegistererWithPrefix("monorail_", registry))

	own.NewGauge(prometheus.GaugeOpts{
		Name: "build_info", Help: "Always 1, with the version as a label.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)

	// From a quarter of a millisecond to a minute.
	seconds := prometheus.ExponentialBuckets(0.00025, 4, 10)

	m := &Metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),

		Requests: own.NewCounterVec(prometheus.CounterOpts{
			Name: "http_requests_total", Help: "Requests that were answered.",
		}, []string{"method", "route", "status"}),
		RequestSeconds: own.NewHistogramVec(prometheus.HistogramOpts{
			Name: "http_request_duration_seconds", Help: "How long requests took, other than sockets.", Buckets: seconds,
		}, []string{"route"}),
		Sockets: own.NewGauge(prometheus.GaugeOpts{
			Name: "sockets", Help: "WebSockets that are open.",
		}),
		SentBytes: own.NewCounter(prometheus.CounterOpts{
			Name: "socket_sent_bytes_total", Help: "Bytes of messages that were sent on sockets.",
		}),

		Rooms: own.NewGauge(prometheus.GaugeOpts{
			Name: "rooms", Help: "Layouts that are open.",
		}),
		Commands: own.NewCounterVec(prometheus.CounterOpts{
			Name: "commands_total", Help: "Commands that a room ran, by ok or the error's code.",
		}, []string{"outcome"}),
		CommitSeconds: own.NewHistogram(prometheus.HistogramOpts{
			Name: "commit_duration_seconds", Help: "How long changes took to reach the disk.", Buckets: seconds,
		}),
		ViewersDropped: own.NewCounter(prometheus.CounterOpts{
			Name: "viewers_dropped_total", Help: "Sockets that were closed because they fell behind.",
		}),
		Panics: own.NewCounter(prometheus.CounterOpts{
			Name: "panics_total", Help: "Faults of the program that it recovered from. The log has each.",
		}),
	}

	// An alert on a series' increase misses the event that creates it.
	for _, outcome := range []fault.Code{"ok", fault.NotSaved, fault.Internal} {
		m.Commands.WithLabelValues(string(outcome))
	}
	return m
}

// ReportPanic counts and logs one. It must be called while that is being recovered from, or the stack is gone.
func (m *Metrics) ReportPanic(log *slog.Logger, what string, cause any) {
	m.Panics.Inc()
	log.Error(what, "cause", cause, "stack", string(debug.Stack()))
}

// Recover stops a panic and reports it. It must be deferred directly.
func (m *Metrics) Recover(log *slog.Logger, what string) {
	if cause := recover(); cause != nil {
		m.ReportPanic(log, what, cause)
	}
}
