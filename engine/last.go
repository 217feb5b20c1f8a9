package engine

// Most results are replaced before anyone reads them, so an action only jots its own down, and `last` is kept out of
// its cell until Commit.
type last struct {
	replaced   bool // by the running command; if not, the cell has it
	table      Value
	start, end int // of the fight's jottings, which count in place of the table if there are any
}

func (l last) same(other last) bool {
	return l.replaced == other.replaced && l.start == other.start && l.end == other.end && l.table.Same(other.table)
}

type jotting struct {
	field *Field
	value Value
}

// Last is a table of the results of the latest action or roll.
func (f *Fight) Last() Value {
	f.distrustWatch()
	switch {
	case !f.last.replaced:
		return f.sheet.peek(slotLast)
	case f.last.start == f.last.end:
		return f.last.table
	}
	var pairs []Pair
	for _, result := range f.jotted[f.last.start:f.last.end] {
		pairs = append(pairs, Pair{result.field.Name, storable(result.value)})
	}
	return Table(pairs...)
}

// SetLast replaces the results. Keys are the names of the book's results.
func (f *Fight) SetLast(results ...Pair) {
	f.distrustWatch()
	f.last = last{replaced: true, table: Table(results...)}
}

// Result reads one of the results, giving no or 0 for one that was not set.
func (f *Fight) Result(field *Field) Value {
	if value := f.Last().Field(field.Name); !value.None() {
		return value
	}
	return field.opening()
}

// SetResult adds to what the action under way will leave in `last`.
func (f *Fight) SetResult(result *Field, value Value) error {
	value, err := f.book.convert(value, result)
	if err == nil && f.running.action != nil {
		f.running.action.put(result, value)
	}
	return err
}

// keepResults leaves `last` alone if the record holds no results.
func (f *Fight) keepResults(r *Record) {
	values, jotted := r.values, f.jotted
	for _, result := range f.book.results.all {
		if value := values[result.slot]; !value.None() {
			jotted = append(jotted, jotting{result, value})
		}
	}
	if start, end := len(f.jotted), len(jotted); end > start {
		f.jotted, f.last = jotted, last{replaced: true, start: start, end: end}
		f.hold(sizeOfValue * (end - start))
	}
}
