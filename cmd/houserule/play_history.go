package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"
)

// typedHistory keeps the lines typed, for the arrow keys of later runs. It is
// only a convenience, so a file that cannot be read or written is passed over.
type typedHistory struct {
	editor *liner.State
	path   string
	last   string
}

func loadHistory(editor *liner.State) *typedHistory {
	h := &typedHistory{editor: editor}
	path, err := ownFolder("history")
	if err != nil || os.MkdirAll(filepath.Dir(path), 0o777) != nil {
		return h
	}
	h.path = path
	data, _ := os.ReadFile(path)
	lines := strings.FieldsFunc(strings.ToValidUTF8(string(data), ""), func(r rune) bool { return r == '\n' || r == '\r' })
	kept := lines[max(len(lines)-liner.HistoryLimit, 0):]
	for _, line := range kept {
		editor.AppendHistory(line)
	}
	if len(lines) > 2*liner.HistoryLimit {
		_ = os.WriteFile(path, []byte(strings.Join(kept, "\n")+"\n"), 0o600)
	}
	return h
}

// add writes at once, so that no way out loses the line.
func (h *typedHistory) add(line string) {
	if strings.TrimSpace(line) == "" || line == h.last {
		return
	}
	h.last = line
	h.editor.AppendHistory(line)
	if file, err := os.OpenFile(h.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		_, _ = file.WriteString(line + "\n")
		_ = file.Close()
	}
}
