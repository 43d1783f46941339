package main

import (
	"os"
	"path/filepath"
	"runtime"
)

// defaultDataFolder follows each system's custom for a program's own data.
func defaultDataFolder() (string, error) {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		parent, err := os.UserConfigDir()
		return filepath.Join(parent, "Monorail"), err
	}
	if parent := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(parent) {
		return filepath.Join(parent, "monorail"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "monorail"), err
}
