package engine

import (
	"flag"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"houserule/engine/dice"
)

// The same samples every run; -rapid.seed=0 gives fresh ones.
func init() { _ = flag.Set("rapid.seed", "1") }

type offer struct {
	operation Operation
	value     Value
}

// folded fires a hook with one field, to which each rule makes one offer.
func folded(t interface{ Fatal(...any) }, field Field, offers ...offer) Value {
	module := &Module{Name: "test", Hooks: []Hook{{Name: "hook", Takes: []Field{field}}}}
	for _, o := range offers {
		module.Rules = append(module.Rules, Rule{Hook: "hook", Run: func(r *Record) error {
			return r.Contribute(r.hook.Fields()[0], o.operation, o.value)
		}})
	}
	f := NewFight(1)
	book, err := f.Link([]*Module{module})
	if err != nil {
		t.Fatal(err)
	}
	f.Use(book)
	r, hook := f.Open(), book.Hooks()[0]
	if err := r.Fire(hook); err != nil {
		t.Fatal(err)
	}
	return r.Get(hook.Fields()[0])
}

func ratio(num, den int64) Value {
	value, _ := Fraction(big.NewRat(num, den))
	return value
}

func TestNumbersFoldInStages(t *testing.T) {
	amount := Field{Name: "amount", Type: TypeNumber, Default: Int(5)}
	for name, c := range map[string]struct {
		offers []offer
		want   int
	}{
		"add before multiply":     {[]offer{{Multiply, Int(2)}, {Add, Int(1)}}, 12},
		"set before add":          {[]offer{{Add, Int(1)}, {Set, Int(10)}}, 11},
		"the later set wins":      {[]offer{{Set, Int(1)}, {Set, Int(2)}}, 2},
		"rounded only once":       {[]offer{{Multiply, ratio(1, 2)}, {Multiply, Int(2)}}, 5},
		"rounded down":            {[]offer{{Add, Int(-10)}, {Multiply, ratio(1, 2)}}, -3},
		"bounds come last":        {[]offer{{AtLeast, Int(1)}, {Add, Int(-9)}}, 1},
		"a floor beats a ceiling": {[]offer{{AtLeast, Int(4)}, {AtMost, Int(2)}}, 4},
	} {
		if got := folded(t, amount, c.offers...); !got.Same(Int(c.want)) {
			t.Errorf("%s: got %v, want %d", name, got, c.want)
		}
	}
}

func TestDiceFoldInStages(t *testing.T) {
	lance, _ := dice.Parse("2d4+1")
	field := Field{Name: "dice", Type: TypeDice, Default: Dice(lance)}
	if got := folded(t, field, offer{Multiply, Int(2)}).String(); got != "2d4x2+1" {
		t.Errorf("doubled dice are %s", got)
	}
	if got := folded(t, field, offer{Modify, Text("!")}, offer{Modify, Text("ro1")}, offer{Set, Text("1d8")}).String(); got != "1d8ro1!" {
		t.Errorf("changed dice are %s", got)
	}
}

func TestLoadOrderNeverChangesANumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		offers := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) offer {
			operation := rapid.SampledFrom([]Operation{Add, Multiply, AtLeast, AtMost}).Draw(t, "operation")
			return offer{operation, ratio(rapid.Int64Range(-9, 9).Draw(t, "over"), rapid.Int64Range(1, 4).Draw(t, "under"))}
		}), 0, 6).Draw(t, "offers")
		field := Field{Name: "amount", Type: TypeNumber, Default: Int(7)}
		if first, second := folded(t, field, offers...), folded(t, field, rapid.Permutation(offers).Draw(t, "order")...); !first.Same(second) {
			t.Fatalf("%v in one order, %v in another", first, second)
		}
	})
}

func TestAFloatIsReadAsTheFractionItCameFrom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		num, den := rapid.Int64Range(-5000, 5000).Draw(t, "over"), rapid.Int64Range(1, 1000).Draw(t, "under")
		got, err := FromFloat(float64(num) / float64(den))
		if err != nil || got.Rat().Cmp(big.NewRat(num, den)) != 0 {
			t.Fatalf("%d/%d is read as %v, %v", num, den, got, err)
		}
	})
}
