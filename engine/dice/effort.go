package dice

// Effort is about how many dice were handled to make this roll of a term: each modifier looks at them all again.
func (r *Roll) Effort(t *Term) int { return (t.count + r.again) * (1 + 2*len(t.modifiers)) }
