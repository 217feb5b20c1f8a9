package interp_test

import (
	"fmt"
	"log"

	"houserule/interp"
)

func Example() {
	game, err := interp.New(interp.Options{Rules: []string{"target20"}})
	if err != nil {
		log.Fatal(err)
	}
	var result interp.Result
	for _, line := range []string{
		"add Hild side=A class=fighter level=3 hp=20 ac=4 weapon=long-sword",
		"add Brute side=B hd=4 hp=17 ac=5",
		"Hild attacks Brute rolled 16 6",
	} {
		if result, err = game.Do(line); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Print(result.Text())
	// Output:
	// Hild attacks Brute with the long sword: 16 + 3 + AC 5 = 24. A hit. 6 damage (17 -> 11).
}
