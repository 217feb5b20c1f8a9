package interp

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"houserule/engine/fault"
	"houserule/interp/internal/publish"
	"houserule/interp/internal/textfile"
)

// warnings lists a result's warnings, each with its place.
func (r Result) warnings() []string {
	var warnings []string
	for _, event := range r.Events {
		if event.Kind == "warning" {
			warnings = append(warnings, fault.Printable(fmt.Sprintf("%s: warning: %s", fault.Place{File: r.File, Line: r.Line}, event.Text())))
		}
	}
	return warnings
}

// mapName names a document's nth map.
func mapName(document string, n int) string {
	return fmt.Sprintf("%s-map-%d.svg", strings.TrimSuffix(filepath.Base(document), filepath.Ext(document)), n)
}

// oldMap returns the map that is about to be replaced, if any. It refuses a file that is not one of ours.
func oldMap(path string) ([]byte, error) {
	text, err := textfile.Read(path, textfile.MaxDocument)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !strings.Contains(text, publish.FileMark):
		return nil, fault.New("%s is not a map that houserule drew, so it will not be replaced", path).WithFix("move it away, or choose another name")
	}
	return []byte(text), err
}

// writeFiles writes maps before the last file, which links to them. Only maps get their folders made.
func writeFiles(files []file) error {
	for _, f := range files {
		if filepath.Ext(f.path) == ".svg" {
			if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
				return textfile.Explain("write", f.path, err)
			}
		}
		if err := textfile.WriteAtomic(f.path, f.data); err != nil {
			return err
		}
	}
	return nil
}
