package engine

// A watch collects the inputs of the stat being derived.
type watch struct {
	inputs    []cell
	distrust  bool // it used something other than cells, such as the roster or dice
	depth     int
	enclosing *watch

	writes      bool // it is a Replay's, which may write
	outputs     []cell
	readsBefore []int // how many inputs came before each output
}

func (f *Fight) distrustWatch() {
	for w := f.watch; w != nil && !w.distrust; w = w.enclosing {
		w.distrust = true
	}
}

// noteReads gives up on remembering work that reads so much that checking it would cost as much as doing it.
func (f *Fight) noteReads(cells ...cell) {
	const mostInputs = 1000
	f.Spend(len(cells))
	if w := f.watch; len(w.inputs)+len(cells) > mostInputs {
		f.distrustWatch()
	} else {
		w.inputs = append(w.inputs, cells...)
	}
}
