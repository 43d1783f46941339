package main

import (
	"io"
	"log/slog"
)

// logFlags say what the server writes to standard error, and how.
type logFlags struct {
	LogFormat string `env:"MONORAIL_LOG_FORMAT" enum:"text,json" default:"text" help:"text or json, one event to a line."`
	LogLevel  string `env:"MONORAIL_LOG_LEVEL" enum:"debug,info,warn,error" default:"info" help:"error, warn, info, or debug for every request."`
}

func (f logFlags) logger(stderr io.Writer) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(f.LogLevel)) // The flag allows only valid names.
	options := &slog.HandlerOptions{Level: level}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(stderr, options))
	}
	return slog.New(slog.NewTextHandler(stderr, options))
}
