package atomicfile_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus/atomicfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func begin(t *testing.T, path, text string) *atomicfile.File {
	t.Helper()
	f, err := atomicfile.Create(path)
	must(t, err)
	t.Cleanup(f.Abort)
	_, err = f.Write([]byte(text))
	must(t, err)
	return f
}

func expect(t *testing.T, path, text string, files int) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != text || len(entries) != files {
		t.Errorf("the file holds %q, in a folder of %v; want %q, and %d files", got, entries, text, files)
	}
}

func TestOldFileStaysUntilCommit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, os.WriteFile(path, []byte("old"), 0o600))

	f := begin(t, path, "dropped")
	f.Abort()
	expect(t, path, "old", 1)
	if f.Commit() == nil {
		t.Error("Commit after Abort succeeds")
	}

	f = begin(t, path, "new")
	expect(t, path, "old", 2)
	must(t, f.Commit())
	f.Abort()
	expect(t, path, "new", 1)
}

func TestLinksAndModesAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix modes")
	}
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "target")
	must(t, os.Symlink("target", link))
	must(t, begin(t, link, "first").Commit())
	must(t, os.Chmod(target, 0o662))
	must(t, begin(t, link, "second").Commit())
	expect(t, target, "second", 2)
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o662 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestPipeIsWrittenInPlace(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs /dev/fd")
	}
	r, w, err := os.Pipe()
	must(t, err)
	defer r.Close()
	must(t, begin(t, fmt.Sprint("/dev/fd/", w.Fd()), "through").Commit())
	must(t, w.Close())
	if got, err := io.ReadAll(r); string(got) != "through" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestErrorsNameTheFile(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "out")} {
		if _, err := atomicfile.Create(path); err == nil || !strings.HasPrefix(err.Error(), "write "+path+": ") {
			t.Errorf("got %v", err)
		}
	}
}
