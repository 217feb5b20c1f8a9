package statline

import (
	"slices"
	"strings"
	"unicode"

	"houserule/interp/internal/phrase"
)

const feet = ` ?(?:'|ft\b\.?|feet\b)`

var (
	armorClasses = phrase.Pattern(`^([-+]? ?\d{1,2})\b(?: ?([\[(/]) ?(?:aac )?([-+]?\d{1,2})\b[\])]?)?`)
	speed        = phrase.Pattern(`^(\pL+:? |\()?(\d{1,4})\b( ?"|` + feet + `)?(?: ?\((\d{1,4})(?:` + feet + `)?\))?`)
	score        = phrase.Pattern(`^\d{1,2}\b`)
	award        = phrase.Pattern(`^\d{1,3}(?:,\d{3})+\b|^\d{1,9}\b`)
	perHitPoint  = phrase.Pattern(`^ ?\+ ?\d+ ?(?:/|per )hp`)
	sizeWord     = phrase.Pattern(`^(t|tiny|s|small|m|medium|man-sized?|l|large|h|huge|g|gargantuan)\b`)
	abilityScore = phrase.Pattern(`^\d{1,2}(?:/\d\d)?$`)
)

// unarmored is the worst descending armour class.
const unarmored = 10

func (r *reader) readArmor() error {
	f := r.field(armor, "ac", "aac")
	if f == nil {
		if !r.has("ac", "aac", "armor", "kind") {
			r.echo("no armour class is given: set ac=")
		}
		return nil
	}
	found := armorClasses().FindStringSubmatch(f.value)
	if found == nil {
		return ask(f, "this armour class is not a number", "ac=5")
	}
	first, second := number(found[1]), number(found[3])
	// The two scales add up to 19 in some games and to 20 in others.
	bothScales := found[2] == "[" && max(first, second) >= unarmored ||
		found[2] != "" && max(first, second) > unarmored && (first+second == 19 || first+second == 20)
	f.used = found[0] == f.value && (bothScales || found[2] == "")
	switch label := strings.ToLower(f.label); {
	case bothScales && min(first, second) <= unarmored:
		if first > unarmored {
			first = second
		}
		r.set("ac", first)
		r.echo("%s is descending AC %d", f.text, first)
	case label == "aac" || label != "dac" && (first > unarmored || r.inBasicFantasyStyle()):
		r.set("aac", first)
		r.echo("%s is ascending, so descending AC %d", f.text, 2*unarmored-first)
	default:
		r.set("ac", first)
		if !f.used {
			r.echo("%s is AC %d", f.text, first)
		}
	}
	return nil
}

// inBasicFantasyStyle goes by the way that game alone capitalises its labels.
func (r *reader) inBasicFantasyStyle() bool {
	const telling = 3
	signs := 0
	for _, f := range r.fields {
		if strings.HasPrefix(strings.ToLower(f.label), "thac") || f.kind == movement && strings.Contains(f.value, `"`) {
			return false
		}
		if slices.Contains([]string{"#At", "Dam", "Mv", "Sv", "Ml"}, f.label) {
			signs++
		}
	}
	return signs >= telling
}

const (
	feetPerInch = 10
	// roundsPerMove turns feet a round into the feet a turn that an inch stands for.
	roundsPerMove = 3
	// fastestInches is the highest bare number that is taken for inches.
	fastestInches = 36
)

func (r *reader) readMove() error {
	f := r.field(movement, "move")
	if f == nil {
		return nil
	}
	found := speed().FindStringSubmatch(f.value)
	if found == nil {
		r.echo("%s gives no speed: set move=", f.text)
		return nil
	}
	rate, unit, inBrackets := number(found[2]), strings.TrimSpace(found[3]), number(found[4])
	// Basic Fantasy's number in brackets is a turning distance.
	perTurn := found[4] != "" && inBrackets == rate/roundsPerMove && (unit != "" || rate >= 3*feetPerInch) && !r.inBasicFantasyStyle()
	f.used = found[0] == f.value && found[1] == "" && (perTurn || found[4] == "") || found[1] == "(" && found[0]+")" == f.value
	inches := func(feet int) int { return max(feet/feetPerInch, min(feet, 1)) }
	switch {
	case unit == `"`:
	case perTurn:
		rate = inches(rate)
		r.echo("%s is feet a turn, so move %d", f.text, rate)
	case unit != "" || r.inBasicFantasyStyle():
		rate = inches(rate * roundsPerMove)
		r.echo("%s is feet a round, so move %d", f.text, rate)
	case rate > fastestInches:
		return ask(f, "this could be feet a turn or feet a round", "move=12")
	case rate >= 2*feetPerInch && rate%feetPerInch == 0:
		r.echo("%s is taken as inches, not feet", f.text)
	}
	r.set("move", rate)
	return nil
}

func (r *reader) readMorale() {
	const lowest, highest = 2, 12
	f := r.field(morale, "morale")
	if f == nil {
		return
	}
	found := score().FindString(f.value)
	if n := number(found); n < lowest || n > highest || strings.HasPrefix(f.value[len(found):], "%") {
		r.echo("%s is not a score from %d to %d, so it is only a note", f.text, lowest, highest)
		return
	}
	r.set("morale", number(found))
	f.used = found == f.value
}

func (r *reader) readExperience() {
	f := r.field(experience, "xp")
	if f == nil {
		return
	}
	value := f.value
	if strings.Contains(f.label, "/") {
		_, value, _ = strings.Cut(value, "/")
		value = strings.TrimSpace(value)
	}
	found := award().FindString(value)
	if found == "" {
		return
	}
	r.set("xp", number(strings.ReplaceAll(found, ",", "")))
	f.used = eachAlone().MatchString(value[len(found):])
	if perHitPoint().MatchString(value[len(found):]) {
		r.echo("%s is xp %s, without the part for hit points", f.text, found)
	}
}

func (r *reader) readSize() {
	f := r.field(size, "size")
	if f == nil {
		return
	}
	found := sizeWord().FindString(f.value)
	if found == "" {
		return
	}
	initial := unicode.ToLower([]rune(found)[0])
	switch initial {
	case 't', 's':
		r.set("size", "small")
	case 'm':
		r.set("size", "medium")
	default:
		r.set("size", "large")
	}
	f.used = found == f.value && strings.ContainsRune("sml", initial)
}

func (r *reader) readAbilities() {
	for i := range r.fields {
		f := &r.fields[i]
		name := strings.ToLower(f.label)
		switch {
		case f.kind != ability || r.has(name) || !abilityScore().MatchString(f.value):
		case name == "str" && named(r.line.Keys, "damage"):
			r.echo("%s is only a note, since printed damage already counts it", f.text)
		default:
			r.set(name, f.value)
			f.used = true
		}
	}
}
