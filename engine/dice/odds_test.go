package dice

import (
	"math"
	"testing"
)

func odds(t testing.TB, text string) *Distribution {
	t.Helper()
	d, err := parsed(t, text).Odds()
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return d
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-11*math.Abs(want) }

// The long figures come from closed formulas (inclusion-exclusion, and order
// statistics) worked in Python's exact fractions.
func TestKnownOdds(t *testing.T) {
	for _, c := range []struct {
		text    string
		total   int
		p, mean float64
	}{
		{"100d6", 350, 0.02332260601534536, 350.0},
		{"100d6", 600, 1.5306467074865063e-78, 350.0},
		{"1000d6", 2000, 5.406928496020788e-187, 3500.0},
		{"50d10kh25", 250, 1.014983870006761e-12, 198.35784268104302},
		{"100d100kh50", 5000, 6.165015712302919e-72, 3762.540429042904},
		{"4d6kh3", 18, 0.016203703703703703, 12.244598765432098},
		{"300d6dl1", 1794, 5.382766949474051e-231, 1049.0},
		{"2000d1000kh1", 1000, 0.8648000746025003, 999.8437199117027},
		{"1d6!", 13, 1.0 / 216, 4.2},
		{"1d6!p", 6, 1.0 / 36, 4},
		{"1000d6!", 0, 0, 4200},
		{"1d2rr1rr2", 1, 1, 1},
		{"3d6>4", 1, 212.0 / 216, 212.0 / 216},
		{"(1d4)d6", 24, 1.0 / 4 / 1296, 8.75},
		{"d(1d2x2)", 1, 3.0 / 8, 2},
		{"1d2x1000000000000+1d2", 1000000000001, 0.25, 1500000000001.5},
	} {
		d := odds(t, c.text)
		if p := chances(d)[c.total]; !near(p, c.p) || !near(d.Mean, c.mean) {
			t.Errorf("%s: %d has the chance %g and the mean is %g, want %g and %g", c.text, c.total, p, d.Mean, c.p, c.mean)
		}
	}
}

func TestSummary(t *testing.T) {
	d := odds(t, "2d6+1000000000000000")
	if ten := d.Outcomes[8]; !near(d.Deviation, math.Sqrt(35.0/6)) || !near(ten.AtLeast, 6.0/36) || !near(ten.AtMost, 33.0/36) || d.Omitted != 0 {
		t.Errorf("got %+v", d)
	}
	if d := odds(t, "100d6!"); d.Omitted <= 0 || d.Omitted >= 1e-12 {
		t.Errorf("%g was omitted", d.Omitted)
	}
}

// With the top face exploding, keeping after the explosions gives the same odds
// as keeping both before and after, though the work is quite different.
func TestKeepingAfterExplosions(t *testing.T) {
	direct, staged := odds(t, "10d10!kh3"), chances(odds(t, "10d10kh5!kh3"))
	for _, o := range direct.Outcomes {
		if !near(o.P, staged[o.Value]) {
			t.Errorf("%d: %g and %g", o.Value, o.P, staged[o.Value])
		}
	}
	if len(direct.Outcomes) != 28 {
		t.Errorf("%d outcomes, want 3 to 30", len(direct.Outcomes))
	}
}

func TestOddsRefused(t *testing.T) {
	for text, words := range map[string]string{
		"1d6/(1d6-1)":               "divide by zero",
		"(1d6-2)d6":                 "cannot roll -1 dice",
		"1d2*9999999999*9999999999": "too large",
		"2d1000000":                 "1,000,000,000 steps",
		"d1000000!>1":               "1,000,000,000 steps",
		"d100000*d100000":           "1,000,000,000 steps",
	} {
		_, err := parsed(t, text).Odds()
		wantFault(t, text, err, 0, words)
	}
}

// Wherever the work runs out, the answer is a refusal and never wrong odds.
func TestRunningOutOfSteps(t *testing.T) {
	for _, text := range []string{"4d6kh3!", "3d4!pdl1", "3d4kh2ro1kl1!o", "(1d3)d4rr1cs>2", "max(d6/2, d4)-abs(dF)<d3 or d2"} {
		f, want := parsed(t, text), odds(t, text)
		for steps := 0; ; steps += 1 + steps/10 {
			d, err := f.oddsWithin(steps)
			if err != nil {
				wantFault(t, text, err, 0, "too much work")
				continue
			}
			if d.Mean != want.Mean {
				t.Errorf("%s in %d steps has the mean %g, want %g", text, steps, d.Mean, want.Mean)
			}
			break
		}
	}
}

func BenchmarkOdds(b *testing.B) {
	for _, text := range []string{"100d6", "50d10kh25", "1000d6", "100d100kh50", "10d10!kh3"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				odds(b, text)
			}
		})
	}
}
