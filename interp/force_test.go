package interp_test

import (
	"strings"
	"testing"
)

// Under force, the code after a refusal runs on. It must cope with whatever was refused.
func TestForceNeverBreaksAModule(t *testing.T) {
	const roster = `add Hild side=A class=fighter level=4 hp=25 weapon=long-sword
add Edda side=A class=mage level=5 hp=11 spells=sleep
add Wynn side=A class=thief hp=9 weapon=sling
add Nag side=A kind=riding-horse
add 2 orc side=B
kill orc2`
	deeds := strings.Split("attacks orc1;attacks orc2;attacks Hild;attacks orc1 with sling;attacks orc1 with mace;shoots orc1;throws at orc1;"+
		"throws mace at orc1;throws rock at orc1;loads;loads mace;draws mace;sheathes mace;drops mace;grabs mace;moves to 0505;moves to 0101;"+
		"moves to 0909;moves half;engages Hild;engages orc1;engages orc2;withdraws;withdraws to 0202;retreats;charges orc1;charges orc2;"+
		"charges Hild;braces;stands;casts web;casts command;casts fireball;casts hold-person at A;casts magic-missile;casts sleep at orc1;"+
		"reads web at orc1;releases;releases at orc1;mounts Nag;mounts orc2;mounts Hild;dismounts;counters Edda;counters orc1;saves death;go", ";")
	for _, rules := range []string{"adnd, horse-combat", "tao1988, horse-combat, counterspell", "dark-ages"} {
		for _, field := range []string{"", "map 9x9\nwall 0909\nset Hild at=0101\nset Edda at=0102\nset orc1 at=0808\nset Nag at=0201"} {
			game := newGame(t, "")
			play(t, game, "use "+rules+"\n"+roster+"\n"+field+"\nstart")
			for _, actor := range []string{"Hild", "Edda", "Wynn", "orc2"} {
				for _, deed := range deeds {
					line := "force " + actor + " " + deed
					if _, err := game.Do(line); err == nil {
						play(t, game, "undo")
					} else if ourFault.MatchString(err.Error()) {
						t.Errorf("%s, %.7q: %s: %v", rules, field, line, err)
					}
				}
			}
		}
	}
}
