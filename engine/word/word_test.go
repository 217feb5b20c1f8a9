package word

import "testing"

func TestSpellingsOfOneName(t *testing.T) {
	for _, pair := range [][2]string{{"Long Sword", "longsword"}, {"long-sword", "LONG_SWORD"}, {"_a", "A"}, {"Éadgyð", "e\u0301adgyÐ"}, {"Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"}} {
		if !Same(pair[0], pair[1]) {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
	if Same("Éadgyð", "Eadgyd") || Loose("Éadgyð") != "eadgyd" {
		t.Errorf("accents must count in Same and not in Loose, which gives %q", Loose("Éadgyð"))
	}
}
