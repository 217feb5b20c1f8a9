package main

import (
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// simProgress draws a bar on standard error, if that is a terminal and the run is long.
type simProgress struct {
	bar   *progressbar.ProgressBar
	calls int
}

func (p *simProgress) show(done, total int) {
	const quietCalls = 4
	if done == total {
		if p.bar != nil {
			// The terminal may have echoed a Ctrl-C past the end of the bar.
			fmt.Fprint(os.Stderr, "\b\b  ")
			_ = p.bar.Clear() // a bar that cannot be drawn is no loss
		}
		*p = simProgress{}
		return
	}
	if p.calls++; p.calls <= quietCalls || !term.IsTerminal(int(os.Stderr.Fd())) {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(20),
			progressbar.OptionShowCount(), progressbar.OptionSetDescription("Ctrl-C to stop"))
	}
	_ = p.bar.Set(done)
}
