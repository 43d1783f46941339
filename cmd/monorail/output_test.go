//go:build unix

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func fileWith(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o640))
	return path
}

func TestNoCommandWritesOverItsInput(t *testing.T) {
	const survey, unknownField = "x,y\n0,0\n300,40\n", `{"format":"monorail-layout","weather":"rain"}`
	line := contentOf(t, shuttle)
	zip := monorail(t, line, "export", "-", "--format", "zip").Stdout

	for _, row := range []struct{ content, command, name, flag string }{
		{survey, "import", "survey.csv", "--train"},
		{line, "export", "line.json", "--format=csv"},
		{unknownField, "export", "line.json", "--format=json"},
		{zip, "export", "line.zip", "--format=json"},
	} {
		input := fileWith(t, row.name, row.content)
		symbolic, hard := input+".symbolic", input+".hard"
		must(t, os.Symlink(input, symbolic))
		must(t, os.Link(input, hard))

		for _, output := range []string{input, filepath.Dir(input) + "/./" + row.name, symbolic, hard} {
			want := outcome{Exit: 2, Stderr: output + ": is the input too, which would be lost; give -o another name\n"}
			expect(t, "outcome", monorail(t, "", row.command, input, row.flag, "-o", output), want)
		}

		redirected := programAt(t, "/bin/sh", "-c", `exec "$0" "$1" - "$2" -o "$3" <"$3"`, os.Args[0], row.command, row.flag, input)
		_ = redirected.Run() // The exit code says it all.
		expect(t, "exit with the input redirected", redirected.ProcessState.ExitCode(), 2)
		expect(t, "the input", contentOf(t, input), row.content)
	}
}

func TestALayoutFileMayBeBakedInPlace(t *testing.T) {
	path := fileWith(t, "line.json", contentOf(t, shuttle))
	expect(t, "outcome", monorail(t, "", "export", path, "-o", path), outcome{})
	expect(t, "the file", contentOf(t, path), monorail(t, "", "export", shuttle).Stdout)
}

func TestAFullDiskLeavesTheOutputAsItWas(t *testing.T) {
	path := fileWith(t, "out.json", "kept")
	command := programAt(t, "/bin/sh", "-c", `ulimit -f 1; exec "$0" export "$1" -o "$2"`, os.Args[0], shuttle, path)
	output, _ := command.CombinedOutput()

	want := outcome{Exit: 1, Stderr: path + " could not be written: file too large\n"}
	expect(t, "outcome", outcome{Exit: command.ProcessState.ExitCode(), Stderr: string(output)}, want)
	expect(t, "the output", contentOf(t, path), "kept")
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	expect(t, "files in its folder", len(entries), 1)
}

func TestAnOutputKeepsItsLinkAndItsPermissionsAndMayBeADevice(t *testing.T) {
	path := fileWith(t, "out.json", "old")
	must(t, os.Symlink(path, path+".link"))
	expect(t, "outcome", monorail(t, "", "export", shuttle, "-o", path+".link"), outcome{})
	expect(t, "the file behind the link", contentOf(t, path), monorail(t, "", "export", shuttle).Stdout)
	info, err := os.Stat(path)
	must(t, err)
	expect(t, "its permissions", info.Mode(), fs.FileMode(0o640))

	piped, err := programAt(t, "/bin/sh", "-c", `"$0" export "$1" -o /dev/stdout | cat`, os.Args[0], shuttle).Output()
	must(t, err)
	expect(t, "what a pipe gets", string(piped), contentOf(t, path))
}

func TestAnImportIsWrittenInTheFormatOfItsOutputsName(t *testing.T) {
	const survey = "x,y\n0,0\n300,40\n"
	line := monorail(t, survey, "import", "-").Stdout
	for _, format := range []string{"zip", "glb", "json"} {
		path := filepath.Join(t.TempDir(), "new."+strings.ToUpper(format))
		expect(t, "exit", monorail(t, survey, "import", "-", "-o", path).Exit, 0)
		expect(t, format, contentOf(t, path), monorail(t, line, "export", "-", "--format", format).Stdout)
	}
}
