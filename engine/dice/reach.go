package dice

func (t Term) bounds() span { return t.roughBounds() }

// canTotal reports whether some throw of the term comes to total.
func (t Term) canTotal(total int) bool {
	if t.count == 1 && len(t.modifiers) == 1 && t.modifiers[0] == (modifier{action: explode}) && t.sides > 1 {
		return total > 0 && total%t.sides != 0
	}
	return t.bounds().has(total)
}
