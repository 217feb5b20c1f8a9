package dice

// Effort is about how many dice were handled to make this roll of a term: each modifier looks at them all again.
func (r *Roll) Effort(t *Term) int { return (t.count + r.again) * (1 + 2*len(t.modifiers)) }

// Fault is what keeps a formula from being rolled, such as a limit that building it passed, or nil.
func (f *Formula) Fault() error {
	if f.kind == faultyKind {
		return f.err
	}
	return nil
}
