package engine

// Drew reports whether the generator has been used since the mark.
func (f *Fight) Drew(since Mark) bool { return f.generator != since.generator }

// Wrote reports whether any state has been written since the mark.
func (f *Fight) Wrote(since Mark) bool { return len(f.log) > since.log }
