package interp_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// The tables here are in the books' own layout, which is not the layout of the Lua.

// A sheet is a script under construction, played by playChecked.
type sheet struct{ strings.Builder }

func (s *sheet) line(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

func (s *sheet) play(t *testing.T) {
	t.Helper()
	t.Parallel()
	playChecked(t, t.Name(), s.String(), "")
}

func numbersIn(text string) []int {
	var numbers []int
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n)
	}
	return numbers
}

// byLevel calls each for every level of rows such as "0: 21; 1-2: 20; 3+: 18".
func byLevel(rows string, each func(level int, cells []int)) {
	for row := range strings.SplitSeq(rows, "; ") {
		levels, cells, _ := strings.Cut(row, ": ")
		span := numbersIn(levels)
		last := span[len(span)-1]
		if strings.HasSuffix(levels, "+") {
			last += 3
		}
		for level := span[0]; level <= last; level++ {
			each(level, numbersIn(cells))
		}
	}
}

func TestAttackMatrix(t *testing.T) {
	const cleric = "1-3: 20; 4-6: 18; 7-9: 16; 10-12: 14; 13-15: 12; 16-18: 10; 19+: 9"
	var s sheet
	s.line("add Post hp=30000")
	needs := func(name string, againstZero int) {
		for _, ac := range []int{1, 2} {
			s.line("set Post ac=%d", ac)
			s.line("%s attacks Post rolled %d\nexpect last.hit", name, againstZero-ac)
			s.line("%s attacks Post rolled %d\nexpect not last.hit", name, againstZero-ac-1)
		}
	}
	for _, table := range [][2]string{
		{"fighter", "0: 21; 1-2: 20; 3-4: 18; 5-6: 16; 7-8: 14; 9-10: 12; 11-12: 10; 13-14: 8; 15-16: 6; 17+: 4"},
		{"cleric", cleric},
		{"monk", cleric},
		{"mage", "1-5: 21; 6-10: 19; 11-15: 16; 16-20: 13; 21+: 11"},
		{"thief", "1-4: 21; 5-8: 19; 9-12: 16; 13-16: 14; 17-20: 12; 21+: 10"},
	} {
		s.line("add a%s class=%[1]s", table[0])
		byLevel(table[1], func(level int, cells []int) {
			s.line("set a%s level=%d", table[0], level)
			needs("a"+table[0], cells[0])
		})
	}
	s.line("add Beast")
	for i, hd := range []string{"1/2", "1-1", "1", "1+1"} {
		s.line("set Beast hd=%s", hd)
		needs("Beast", 21-i)
	}
	byLevel("2-3: 16; 4-5: 15; 6-7: 13; 8-9: 12; 10-11: 10; 12-13: 9; 14-15: 8; 16+: 7", func(hd int, cells []int) {
		for _, bonus := range []string{"", "+3"} {
			s.line("set Beast hd=%d%s", hd, bonus)
			needs("Beast", cells[0])
		}
	})
	s.play(t)
}

func TestSaveMatrix(t *testing.T) {
	const fighter = "0: 16 17 18 20 19; 1-2: 14 15 16 17 17; 3-4: 13 14 15 16 16; 5-6: 11 12 13 13 14; 7-8: 10 11 12 12 13; " +
		"9-10: 8 9 10 9 11; 11-12: 7 8 9 8 10; 13-14: 5 6 7 5 8; 15-16: 4 5 6 4 7; 17+: 3 4 5 4 6"
	const thief = "1-4: 13 12 14 16 15; 5-8: 12 11 12 15 13; 9-12: 11 10 10 14 11; 13-16: 10 9 8 13 9; 17-20: 9 8 6 12 7; 21+: 8 7 4 11 5"
	var s sheet
	for _, table := range [][2]string{
		{"class=fighter level", fighter},
		{"hd", fighter},
		{"class=cleric level", "1-3: 10 13 14 16 15; 4-6: 9 12 13 15 14; 7-9: 7 10 11 13 12; 10-12: 6 9 10 12 11; " +
			"13-15: 5 8 9 11 10; 16-18: 4 7 8 10 9; 19+: 2 5 6 8 7"},
		{"class=mage level", "1-5: 14 13 11 15 12; 6-10: 13 11 9 13 10; 11-15: 11 9 7 11 8; 16-20: 10 7 5 9 6; 21+: 8 5 3 7 4"},
		{"class=thief level", thief},
		{"class=monk level", thief},
	} {
		byLevel(table[1], func(level int, cells []int) {
			s.line("add Ann %s=%d", table[0], level)
			for i, peril := range []string{"death", "stone", "wands", "breath", "spells"} {
				s.line("Ann saves %s rolled %d\nexpect last.success", peril, cells[i])
				s.line("Ann saves %s rolled %d\nexpect not last.success", peril, cells[i]-1)
			}
			s.line("remove Ann")
		})
	}
	s.play(t)
}

func TestTarget20ByLevel(t *testing.T) {
	var s sheet
	s.line("use target20\nadd Post hp=30000 ac=3")
	for level := 1; level <= 20; level++ {
		for _, who := range []struct {
			keys  string
			bonus int
		}{
			{"class=fighter level", level}, {"hd", level}, {"class=mage level", level / 2},
			{"class=cleric level", 2 * level / 3}, {"class=thief level", 2 * level / 3}, {"class=monk level", 2 * level / 3},
		} {
			total := 10 + who.bonus + 3
			s.line("add Ann %s=%d\nAnn attacks Post rolled 10", who.keys, level)
			s.line("expect last.total == %d and last.hit == (%[1]d >= 20)", total)
			for bonus, peril := range []string{"spells", "breath", "stone", "wands", "death"} {
				s.line("Ann saves %s rolled 7\nexpect last.total == %d and last.success == (%[2]d >= 20)", peril, 7+level+bonus)
			}
			s.line("remove Ann")
		}
	}
	s.play(t)
}

func TestAbilityTables(t *testing.T) {
	var s sheet
	s.line("add Post hp=30000 ac=10\nadd Ann class=fighter weapon=\"long-sword, sling\"")
	for _, row := range []struct {
		scores      string
		hit, damage int
	}{
		{"3", -3, -1}, {"4 5", -2, -1}, {"6 7", -1, 0}, {"8 15", 0, 0}, {"16", 0, 1}, {"17", 1, 1}, {"18", 1, 2},
		{"18/01 18/50", 1, 3}, {"18/51 18/75", 2, 3}, {"18/76 18/90", 2, 4}, {"18/91 18/99", 2, 5}, {"18/00", 3, 6},
	} {
		for score := range strings.FieldsSeq(row.scores) {
			s.line("set Ann str=%s\nAnn attacks Post rolled 15 4", score)
			s.line("expect last.total == %d and last.damage == %d", 15+row.hit, 4+row.damage)
		}
	}
	for _, row := range [][3]int{{3, -3, 4}, {4, -2, 3}, {5, -1, 2}, {6, 0, 1}, {7, 0, 0}, {14, 0, 0}, {15, 0, -1}, {16, 1, -2}, {17, 2, -3}, {18, 3, -4}} {
		s.line("set Ann dex=%d\nAnn shoots Post rolled 15 2", row[0])
		s.line("expect last.total == %d and last.damage == 3 and Ann.ac == %d", 15+row[1], 10+row[2])
		s.line("use action-points\nstart rolled 3 3\nexpect Ann.initiative == %d\nstop\nuse side-initiative", 3+row[1])
	}
	s.play(t)
}

func TestArmourTable(t *testing.T) {
	var s sheet
	s.line("use action-points\nadd Ann class=fighter")
	for _, row := range []struct {
		armour     string
		ac, points int
	}{
		{"none", 10, 5}, {"padded", 8, 4}, {"leather", 8, 4}, {"studded", 7, 4}, {"ring", 7, 3},
		{"scale", 6, 3}, {"chain", 5, 3}, {"banded", 4, 2}, {"splint", 4, 2}, {"plate", 3, 2},
	} {
		s.line("set Ann armor=%s shield=no str=16\nexpect Ann.ac == %d and Ann.max_points == %d", row.armour, row.ac, row.points)
		s.line("set Ann shield=yes str=17\nexpect Ann.ac == %d and Ann.max_points == %d", row.ac-1, min(row.points+1, 5))
	}
	s.play(t)
}

func TestWeaponDamage(t *testing.T) {
	var s sheet
	s.line("add Man hp=30000\nadd Big hp=30000 size=large\nadd Ann class=fighter")
	for entry := range strings.SplitSeq("dagger 1d4 1d3; hand-axe 1d6 1d4; battle-axe 1d8 1d8; hammer 1d4+1 1d4; mace 1d6+1 1d6; "+
		"staff 1d6 1d6; spear 1d6 1d8; javelin 1d6 1d6; short-sword 1d6 1d8; long-sword 1d8 1d12; two-handed-sword 1d10 3d6; "+
		"halberd 1d10 2d6; lance 2d4+1 3d6; sling 1d4+1 1d6+1; short-bow 1d6 1d6; long-bow 1d6 1d6; "+
		"light-crossbow 1d4+1 1d4+1; heavy-crossbow 1d6+1 1d6+1", "; ") {
		cells, verb := strings.Fields(entry), "attacks"
		if cells[0] == "sling" || strings.HasSuffix(cells[0], "bow") {
			verb = "shoots"
		}
		s.line("set Ann weapon=%s", cells[0])
		for i, target := range []string{"Man", "Big"} {
			dice := append(numbersIn(cells[i+1]), 0)
			least, most, plus := dice[0], dice[0]*dice[1], dice[2]
			s.line("Ann %s %s rolled 19 %d\nexpect last.damage == %d", verb, target, most, most+plus)
			s.line("#! Ann %s %s rolled 19 %d :: it gives %d to %d", verb, target, most+1, least, most)
		}
	}
	s.play(t)
}

func TestWeaponRanges(t *testing.T) {
	var s sheet
	// A first-level fighter hits AC 10 on a 10.
	s.line("map 1x99\nadd Ann class=fighter at=0101\nadd Post hp=30000 ac=10 at=0102")
	for hexesPerInch := 2; hexesPerInch <= 3; hexesPerInch++ {
		for entry := range strings.SplitSeq("dagger 1/2/3; hand-axe 1/2/3; hammer 1/2/3; spear 1/2/3; javelin 2/4/6; sling 5/10/20; "+
			"short-bow 5/10/15; long-bow 7/14/21; light-crossbow 6/12/18; heavy-crossbow 8/16/24", "; ") {
			weapon, printed, _ := strings.Cut(entry, " ")
			inches, shot := numbersIn(printed), "Ann shoots at Post"
			if inches[0] < 5 {
				shot = "Ann throws at Post"
			}
			nearest := 1
			for band, penalty := range []int{0, 2, 5} {
				for _, hexes := range []int{nearest, inches[band] * hexesPerInch} {
					s.line("set Post at=01%02d", 1+hexes)
					s.line("set Ann weapon=%s\n%s rolled %d\nexpect last.hit", weapon, shot, 10+penalty)
					s.line("set Ann weapon=%s\n%s rolled %d\nexpect not last.hit", weapon, shot, 9+penalty)
					nearest = hexes + 1
				}
			}
			s.line("set Ann weapon=%s\nset Post at=01%02d\nexpect refused %s", weapon, 1+nearest, shot)
		}
		s.line("use action-points")
	}
	s.play(t)
}

func TestSpellRanges(t *testing.T) {
	var s sheet
	s.line("map 1x99\nadd Ann class=mage hp=30000 at=0101\nadd Post hp=30000 at=0102")
	for _, spell := range []struct {
		name           string
		feet, perLevel int
	}{
		{"command", 10, 0}, {"bless", 60, 0}, {"cure-light-wounds", 5, 0}, {"hold-person", 60, 0}, {"magic-missile", 60, 10},
		{"sleep", 30, 10}, {"web", 0, 5}, {"fireball", 100, 10}, {"lightning-bolt", 40, 10}, {"suggestion", 30, 0},
	} {
		for _, level := range []int{5, 8} {
			hexes := (spell.feet + spell.perLevel*level) / 5
			s.line("set Ann level=%d\nset Post at=01%02d\nAnn casts %s at Post", level, 1+hexes, spell.name)
			s.line("set Post at=01%02d\n#! Ann casts %s at Post :: reaches %d", 2+hexes, spell.name, 5*hexes)
		}
	}
	s.play(t)
}

func TestReactionTable(t *testing.T) {
	var s sheet
	s.line("use reaction")
	for i, result := range strings.Fields("attack hostile hostile hostile uncertain uncertain uncertain open open open friendly") {
		s.line("reaction rolled %d\nexpect last.result == %q and last.total == %[1]d", i+2, result)
	}
	s.line("reaction -3 rolled 2\nexpect last.result == \"attack\" and last.total == -1")
	s.line("reaction +2 rolled 12\nexpect last.result == \"friendly\" and last.total == 14")
	s.line("reaction -1 rolled 6\nexpect last.result == \"hostile\"")
	s.play(t)
}
