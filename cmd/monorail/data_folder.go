package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// dataFolder is the flag that says where layouts are kept.
type dataFolder struct {
	Data string `env:"MONORAIL_DATA" placeholder:"DIR" help:"The data folder. The default is in the user's own."`
}

func (d dataFolder) path() (string, error) {
	if d.Data != "" {
		return d.Data, nil
	}
	path, err := defaultDataFolder()
	if err != nil {
		return "", fmt.Errorf("there is no default data folder (%w); name one with --data", err)
	}
	return path, nil
}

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
