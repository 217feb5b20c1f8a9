package statline

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"houserule/interp/internal/phrase"
)

type kind int

const (
	prose kind = iota // has no label
	armor
	hitDice
	hitPoints
	movement
	attacks
	damage
	morale
	experience
	size
	class
	level
	ability
	saves
	special // a label, then prose
	other   // only kept as a note
)

var kindOfLabel = indexLabels(map[kind]string{
	armor:      "ac|aac|dac|armor class|armour class",
	hitDice:    "hd|hit dice|hit die",
	hitPoints:  "hp|hps|hit points",
	movement:   "mv|move|movement|speed",
	attacks:    "#at|# at|#att|#atk|#attacks|att|atk|atks|attack|attacks|no. of attacks",
	damage:     "d|dam|dmg|dg|damage|damage/attack",
	morale:     "ml|morale",
	experience: "xp|x.p.|exp|xpv|xp value|cl/xp|level/xp|challenge level/xp",
	size:       "sz|size",
	class:      "class",
	level:      "level|lvl",
	ability:    "str|int|wis|dex|con|cha",
	saves:      "sv|save|saves|save as|saving throw|saving throws",
	special:    "sa|sd|special|special attacks|special defenses|spells|equipment",
	other:      "al|alignment|thac0|thaco|ab|attack bonus|mr|na|tt|treasure|treasure type|number appearing|no. appearing",
})

func indexLabels(spellings map[kind]string) map[string]kind {
	index := map[string]kind{}
	for kind, labels := range spellings {
		for label := range strings.SplitSeq(labels, "|") {
			index[label] = kind
		}
	}
	return index
}

var labelsLongestFirst = slices.SortedFunc(maps.Keys(kindOfLabel), func(a, b string) int {
	return cmp.Or(len(b)-len(a), cmp.Compare(a, b))
})

// field is one labelled statistic, or a stretch of prose between two.
type field struct {
	kind               kind
	label, value, text string // text is both, as printed
	used               bool   // wholly understood, so not needed as a note
}

var (
	startsWithNumber = phrase.Pattern(`^[-+]? ?\d`)
	startsWithDice   = phrase.Pattern(`^(\d*d|\d+-)\d`)
	// In the old order of abilities, D is not damage.
	abilityInitials = phrase.Pattern(`\bS:? ?([\d/]+),? I:? ?(\d+),? W:? ?(\d+),? D:? ?(\d+),? Co?:? ?(\d+),? Ch:? ?(\d+)`)
)

// split parts a stat line into its head, which names the creature, and fields.
func split(text string) (head string, fields []field) {
	text = strings.Join(strings.Fields(text), " ")
	text = abilityInitials().ReplaceAllString(text, "Str $1, Int $2, Wis $3, Dex $4, Con $5, Cha $6")
	start := firstField(text)
	head, body := text[:start], text[start:]
	if strings.Count(head, "(") > strings.Count(head, ")") {
		body = dropClosingBracket(body)
	}
	for _, clause := range splitOutsideBrackets(body, ";") {
		fields = append(fields, splitClause(clause)...)
	}
	return head, fields
}

// firstField is where the head ends. It is wary, as a name may hold any word.
func firstField(text string) int {
	for i := range text {
		f, ok := labelAt(text, i)
		if !ok || f.value == "" {
			continue
		}
		numbered := startsWithNumber().MatchString(f.value)
		vital := f.kind == armor || f.kind == hitDice || f.kind == hitPoints || f.kind == movement
		shouted := len(f.label) > 1 && f.label == strings.ToUpper(f.label) && f.kind != special
		if vital && numbered || follows(text[:i], ":;,.(-") && (numbered || shouted || f.kind == class) {
			return i
		}
	}
	return len(text)
}

// labelAt reads a label that starts a word at text[i]. The value runs to the end.
func labelAt(text string, i int) (field, bool) {
	if i > 0 && !strings.ContainsRune(" ,;:.(-", rune(text[i-1])) {
		return field{}, false
	}
	for _, known := range labelsLongestFirst {
		end := i + len(known)
		if end > len(text) || !strings.EqualFold(text[i:end], known) {
			continue
		}
		rest := text[end:]
		runOn := len(known) > 1 && startsWithNumber().MatchString(rest)
		if rest == "" || rest[0] == ' ' || rest[0] == ':' || runOn {
			return field{kind: kindOfLabel[known], label: text[i:end], value: strings.TrimLeft(rest, ": ")}, true
		}
	}
	return field{}, false
}

// follows reports whether text ends with one of marks, spaces aside.
func follows(text, marks string) bool {
	text = strings.TrimRight(text, " ")
	return text != "" && strings.IndexByte(marks, text[len(text)-1]) >= 0
}

// splitClause finds the fields between two semicolons.
func splitClause(clause string) []field {
	var fields []field
	current, start, valueStart := field{}, 0, 0
	finish := func(end int) {
		current.text, current.value = tidy(clause[start:end]), tidy(clause[valueStart:end])
		if current.text != "" {
			fields = append(fields, current)
		}
	}
	for i := range outsideBrackets(clause) {
		if next, ok := labelAt(clause, i); ok && i >= valueStart && next.interrupts(current, clause[:i]) {
			finish(i)
			current, start, valueStart = next, i, len(clause)-len(next.value)
		}
	}
	finish(len(clause))
	return fields
}

// interrupts tells a label from the same word inside the field before it.
func (f field) interrupts(current field, before string) bool {
	numbered := startsWithNumber().MatchString(f.value) || startsWithDice().MatchString(f.value)
	marked := !unicode.IsLower(rune(f.label[0])) || numbered && len(f.label) == 2
	switch {
	case tidy(before) == "":
		return marked || numbered || f.kind == attacks
	case current.kind == saves && len(f.label) == 1:
		return startsWithDice().MatchString(f.value)
	case current.kind == prose || current.kind == special:
		return marked && follows(before, ",.")
	case follows(before, ",."):
		return marked || numbered
	}
	return marked && (numbered || f.kind == attacks || f.kind == saves || f.kind == other || f.kind == size)
}

func tidy(text string) string { return strings.TrimRight(strings.TrimLeft(text, " ,.:"), " ,.:") }

// number reads digits that a pattern has matched. Too many read as the largest int.
func number(digits string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(digits, " ", ""))
	return n
}
