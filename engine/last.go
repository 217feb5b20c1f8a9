package engine

// Most results are replaced before anyone reads them, so an action only jots its own down. The cell then holds a
// foreign value with no pointer, which says where they are, until Commit puts a table in its place.
const jottedShift = 20

// Last is a table of the results of the latest action or roll.
func (f *Fight) Last() Value {
	last := f.sheet.get(slotLast)
	if last.Kind() != KindForeign {
		return last
	}
	f.distrustWatch()
	results := f.jotted[last.payload()>>jottedShift:][:last.payload()&(1<<jottedShift-1)]
	pairs := make([]Pair, len(results))
	for i, result := range results {
		pairs[i] = Pair{result.field.Name, storable(result.value)}
	}
	return Table(pairs...)
}

type jotting struct {
	field *Field
	value Value
}

// SetLast replaces the results. Keys are the names of the book's results.
func (f *Fight) SetLast(results ...Pair) { f.sheet.put(slotLast, Table(results...)) }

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
	if start, count := len(f.jotted), len(jotted)-len(f.jotted); count > 0 {
		f.jotted = jotted
		f.distrustWatch()
		f.hold(sizeOfCell * count)
		f.sheet.put(slotLast, scalar(KindForeign, start<<jottedShift|count))
	}
}
