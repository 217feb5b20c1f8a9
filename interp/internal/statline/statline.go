// Package statline reads a creature's statistics as adventures print them for
// AD&D, B/X, Old-School Essentials, Swords & Wizardry and Basic Fantasy.
//
// Nothing printed is lost: a field that is not wholly understood is also kept
// under the key "notes". Where two readings are likely, Parse asks.
package statline

import (
	"fmt"
	"slices"
	"strings"

	"houserule/engine/fault"
	"houserule/engine/word"
	"houserule/interp/internal/phrase"
	"houserule/interp/internal/textfile"
)

// MaxLength is the longest stat line, in bytes.
const MaxLength = 10_000

// Key is one key=value of the add command, with no quotes around the value.
type Key struct{ Name, Value string }

// Line is what a stat line says.
type Line struct {
	Name      string // as printed, so often a plural; may be empty
	Count     int    // at least 1
	Keys      []Key  // each name at most once
	HitPoints []int  // one for each of Count when several are listed; otherwise see the key "hp"
	Readings  []string
}

const typedKey = `(?:^|\s)(\pL[\pL\d_-]*)=("[^"]*"|[^\s"]+)`

var (
	anyTypedKey  = phrase.Pattern(typedKey)
	lastTypedKey = phrase.Pattern(typedKey + `\s*$`)
)

// Looks reports whether text is a stat line rather than NAME key=value ....
func Looks(text string) bool {
	text = text[:min(len(text), MaxLength)]
	head, fields := split(anyTypedKey().ReplaceAllString(plain(text), " "))
	labelled := slices.DeleteFunc(fields, func(f field) bool { return f.kind == prose })
	vital := slices.ContainsFunc(labelled, func(f field) bool {
		return f.kind == armor || f.kind == hitDice || f.kind == hitPoints
	})
	return vital && (len(labelled) > 1 || strings.ContainsAny(head, ":("))
}

// Parse reads a stat line. Any key=value words at its end are passed on, and
// stand in for the field that they name. The error is a *fault.Error.
func Parse(text string) (Line, error) {
	if len(text) > MaxLength {
		return Line{}, fault.New("this stat line is longer than the limit of %d characters", MaxLength).
			WithFix("paste one creature at a time")
	}
	var r reader
	head, fields := split(r.takeTypedKeys(plain(text)))
	if len(fields) == 0 {
		return Line{}, fault.New("there are no statistics in this line").
			WithFix("a stat line looks like: 4 Orcs: AC 6; HD 1; hp 5; D 1-8")
	}
	r.fields = fields
	steps := []func() error{
		r.refuseMuddle, func() error { return r.readHead(head) },
		r.readArmor, r.readHitDice, r.readClass, r.readHitPoints, r.readMove, r.readDamage,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return Line{}, err
		}
	}
	r.readMorale()
	r.readExperience()
	r.readSize()
	r.readAbilities()
	return r.finish(), nil
}

func plain(text string) string {
	return strings.NewReplacer("\r", "", "\n", "; ", "''", `"`).Replace(textfile.Plain(text))
}

// reader is a Line in the making.
type reader struct {
	line     Line
	fields   []field
	typed    []Key
	asides   []string // what the head says besides a name and a number
	hpInDice string   // hit points that were printed with the hit dice
}

func (r *reader) takeTypedKeys(text string) string {
	for {
		found := lastTypedKey().FindStringSubmatch(text)
		if found == nil {
			return text
		}
		if !r.isTyped(found[1]) {
			r.typed = slices.Insert(r.typed, 0, Key{strings.ToLower(found[1]), strings.Trim(found[2], `"`)})
		}
		text = strings.TrimSuffix(text, found[0])
	}
}

func named(keys []Key, names ...string) bool {
	return slices.ContainsFunc(keys, func(key Key) bool {
		return slices.ContainsFunc(names, func(name string) bool { return word.Same(key.Name, name) })
	})
}

func (r *reader) isTyped(names ...string) bool { return named(r.typed, names...) }
func (r *reader) has(names ...string) bool {
	return r.isTyped(names...) || named(r.line.Keys, names...)
}

// field finds the first field of a kind, unless one of keys was typed instead.
func (r *reader) field(kind kind, keys ...string) *field {
	at := slices.IndexFunc(r.fields, func(f field) bool { return f.kind == kind })
	if at < 0 || r.isTyped(keys...) {
		return nil
	}
	return &r.fields[at]
}

func (r *reader) set(name string, value any) {
	if !r.has(name) {
		r.line.Keys = append(r.line.Keys, Key{name, fmt.Sprint(value)})
	}
}

func (r *reader) echo(format string, args ...any) {
	r.line.Readings = append(r.line.Readings, fmt.Sprintf(format, args...))
}

// ask is the error for a field that could be read in more than one way, or none.
func ask(f *field, problem, example string) error {
	return fault.New("%s: %s", f.text, problem).WithFix("say which you mean at the end of the line, as in %s", example)
}

// refuseMuddle stops at a line whose fields cannot be told apart.
func (r *reader) refuseMuddle() error {
	counts := map[kind]int{}
	for _, f := range r.fields {
		counts[f.kind]++
		if leftOpen(f.text) {
			return fault.New("a bracket is never closed in: %s", f.text).WithFix("close it, or paste the rest of the line")
		}
	}
	if counts[armor] > 1 && max(counts[hitDice], counts[hitPoints]) > 1 {
		return fault.New("this line has the statistics of more than one creature").WithFix("add each on a line of its own")
	}
	return nil
}

func (r *reader) finish() Line {
	notes := r.asides
	for _, f := range r.fields {
		if !f.used {
			notes = append(notes, f.text)
		}
	}
	for _, key := range r.typed {
		if word.Same(key.Name, "notes") {
			notes = append(notes, key.Value)
		} else {
			r.line.Keys = append(r.line.Keys, key)
		}
	}
	if len(notes) > 0 {
		r.line.Keys = append(r.line.Keys, Key{"notes", strings.Join(notes, "; ")})
	}
	r.line.Count = max(r.line.Count, 1)
	return r.line
}
