package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"houserule/engine/fault"
	"houserule/interp/internal/textfile"
)

// A File is a page or one of its maps, waiting to be written.
type File struct {
	Path string
	Data []byte
}

// MapName names a document's nth map.
func MapName(document string, n int) string {
	return fmt.Sprintf("%s-map-%d.svg", strings.TrimSuffix(filepath.Base(document), filepath.Ext(document)), n)
}

// OldMap returns the map that is about to be replaced, if any. It refuses a file that is not one of ours.
func OldMap(path string) ([]byte, error) {
	text, err := textfile.Read(path, textfile.MaxDocument)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !strings.Contains(text, fileMark):
		return nil, fault.New("%s is not a map that houserule drew, so it will not be replaced", path).WithFix("move it away, or choose another name")
	}
	return []byte(text), err
}

// WriteFiles writes maps before the last file, which links to them. Only maps get their folders made.
func WriteFiles(files []File) error {
	for _, f := range files {
		if filepath.Ext(f.Path) == ".svg" {
			if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
				return textfile.Explain("write", f.Path, err)
			}
		}
		if err := textfile.WriteAtomic(f.Path, f.Data); err != nil {
			return err
		}
	}
	return nil
}
