// Package protocol holds the messages of the live socket.
package protocol

//go:generate go run ./generate
