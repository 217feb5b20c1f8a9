package engine

import (
	"encoding/json"
	"strings"
	"testing"

	"houserule/engine/dice"
)

func linked(t *testing.T, module Module) *Fight {
	t.Helper()
	f := NewFight(1)
	module.Name = "test"
	book, err := f.Link([]*Module{&module})
	if err != nil {
		t.Fatal(err)
	}
	f.Use(book)
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func set(t *testing.T, c *Combatant, stat string, value Value) {
	t.Helper()
	if err := c.Set(c.Fight().Book().Stat(OfCombatant, stat), value); err != nil {
		t.Fatal(err)
	}
}

func snapshot(f *Fight) string { return string(must(json.Marshal(f.Snapshot()))) }

func TestEveryKindOfValueSurvivesTheGameFile(t *testing.T) {
	module := Module{Stats: []Stat{{Name: "bag", Type: TypeList}}}
	f := linked(t, module)
	hild := must(f.Add("Hild"))
	set(t, hild, "bag", List(Flag(false), Int(-3), ratio(2, 3), Hex(902), Text("é"), Dice(must(dice.Parse("2d4+1"))), hild.Value(),
		List(), Table(Pair{"b", Int(1)}, Pair{"a", Value{}})))
	_, change := f.Commit()

	resumed := linked(t, module)
	empty := snapshot(resumed)
	read := must(resumed.ParseChange(must(json.Marshal(change))))
	if resumed.Redo(read); snapshot(resumed) != snapshot(f) || resumed.Named("hild") == nil {
		t.Errorf("resumed as\n%s\nfrom\n%s", snapshot(resumed), snapshot(f))
	}
	if resumed.Undo(read); snapshot(resumed) != empty || len(resumed.Combatants()) != 0 {
		t.Errorf("undone to %s", snapshot(resumed))
	}
}

func TestADerivedStatFollowsItsInputs(t *testing.T) {
	calls := 0
	f := linked(t, Module{Stats: []Stat{
		{Name: "str", Type: TypeNumber, Default: Int(10)}, {Name: "other", Type: TypeNumber},
		{Name: "load", Type: TypeNumber, Derive: func(c *Combatant) (Value, error) {
			calls++
			return Int(10 * must(c.Fight().Member(c.Value(), "str")).Int()), nil
		}},
	}})
	hild := must(f.Add("Hild"))
	expect := func(want, wantCalls int) {
		t.Helper()
		if got := must(f.Member(hild.Value(), "load")).Int(); got != want || calls != wantCalls {
			t.Errorf("load is %d after %d calls; want %d after %d", got, calls, want, wantCalls)
		}
	}
	expect(100, 1)
	set(t, hild, "other", Int(1))
	expect(100, 1)
	mark := f.Mark()
	set(t, hild, "str", Int(18))
	expect(180, 2)
	f.Rollback(mark)
	expect(100, 3)
	set(t, hild, "load", Int(7))
	expect(7, 3)
}

func TestAReplayHoldsOnlyWhileItsInputsDo(t *testing.T) {
	f := linked(t, Module{Stats: []Stat{{Name: "in", Type: TypeNumber}, {Name: "out", Type: TypeNumber}}})
	f.Record(false)
	hild, runs := must(f.Add("Hild")), 0
	var replay Replay
	doubled := func(in int) int {
		mark := f.Mark()
		defer f.Rollback(mark)
		set(t, hild, "in", Int(in))
		if err := f.Replaying(&replay, func() error {
			runs++
			set(t, hild, "out", must(f.Member(hild.Value(), "in")))
			set(t, hild, "out", Int(2*must(f.Member(hild.Value(), "out")).Int()))
			return nil
		}); err != nil {
			t.Fatal(err)
		}
		return must(f.Member(hild.Value(), "out")).Int()
	}
	if a, b, c := doubled(2), doubled(2), doubled(3); a != 4 || b != 4 || c != 6 || runs != 2 {
		t.Errorf("got %d, %d, %d in %d runs; want 4, 4, 6 in 2", a, b, c, runs)
	}
}

func TestTemplates(t *testing.T) {
	f := linked(t, Module{})
	hild := must(f.Add("Hild")).Value()
	for template, want := range map[string]string{
		"{1} has {2:round} and {3:foot/feet}": "Hild has 1 round and -2 feet",
		"7{2:term}{3:term}{4:term}":           "7 + 1 - 2",
		"{2:+} at {5:hex}, {1.name}":          "+1 at 0902, Hild",
		"{not a blank} {6}":                   "{not a blank} {1}",
	} {
		if got := must(f.Fill(nil, template, hild, Int(1), Int(-2), Int(0), Int(902), Text("{1}"))); got != want {
			t.Errorf("%q gives %q, want %q", template, got, want)
		}
	}
}

func TestFaultsInDeclarations(t *testing.T) {
	d6 := must(dice.Parse("1d6"))
	for want, module := range map[string]Module{
		"has no row for 4":           {Tables: []RollTable{{Dice: d6, Rows: []Row{{Low: 1, High: 3}, {Low: 5, High: 6}}}}},
		"has two rows for 3":         {Tables: []RollTable{{Dice: d6, Rows: []Row{{Low: 1, High: 3}, {Low: 3, High: 6}}}}},
		"has a [ with no ]":          {Actions: []Action{{Forms: []string{"poke [<target>"}}}},
		`did you mean "number"?`:     {Actions: []Action{{Forms: []string{"poke <n:numbr>"}}}},
		`did you mean "attack"?`:     {Hooks: []Hook{{Name: "attack"}}, Rules: []Rule{{Hook: "atack"}}},
		`no condition called "dead"`: {Conditions: []Condition{{Name: "slain", Implies: []string{"dead"}}}},
		"side is built in":           {Name: "test", Stats: []Stat{{Name: "side", Type: TypeText}}},
	} {
		if _, err := NewFight(1).Link([]*Module{&module}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
