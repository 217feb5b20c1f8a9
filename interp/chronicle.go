package interp

import (
	"slices"
	"sync"

	"houserule/engine"
	"houserule/interp/internal/publish"
)

// A chronicle gathers what commands do as they are run, for an account.
type chronicle struct {
	game  *Game
	beats []publish.Beat
	// steps says, for each beat, how long the game's history was after it.
	steps  []int
	undone [][]int // the beats that each undo took back

	book    *engine.Book
	modules []publish.Module // of book
}

func (c *chronicle) add(events []Event) {
	if len(events) == 0 {
		return
	}
	steps := len(c.game.history.done)
	switch events[len(events)-1].Kind {
	case "undo":
		c.takeBack(steps)
	case "redo":
		events = c.putBack(events)
	}
	c.beats, c.steps = append(c.beats, c.beat(events)), append(c.steps, steps)
}

func (c *chronicle) beat(events []Event) publish.Beat {
	if c.book != c.game.rules.Book {
		c.book, c.modules = c.game.rules.Book, c.game.publishedModules()
	}
	return publish.Beat{Events: events, After: publish.Look(c.game.fight), Modules: c.modules}
}

func (c *chronicle) takeBack(steps int) {
	var taken []int
	for i := range c.beats {
		if c.steps[i] > steps && !c.beats[i].WhatIf {
			c.beats[i].WhatIf, taken = true, append(taken, i)
		}
	}
	c.undone = append(c.undone, taken)
}

// putBack returns the events to tell in a redo's place: the command's own, if it was undone before this chronicle began.
func (c *chronicle) putBack(redo []Event) []Event {
	if len(c.undone) == 0 {
		return c.game.latest
	}
	for _, i := range c.undone[len(c.undone)-1] {
		c.beats[i].WhatIf = false
	}
	c.undone = c.undone[:len(c.undone)-1]
	return redo
}

// standardModules are those that every game starts with.
var standardModules = sync.OnceValue(func() []string {
	g, err := New(Options{})
	if err != nil {
		return nil
	}
	return moduleNames(g.rules.Rules, engine.Settled)
})

func (g *Game) publishedModules() []publish.Module {
	var modules []publish.Module
	for _, loaded := range g.rules.Modules {
		module := publish.Module{Module: loaded.Module, Own: g.rules.isHouseRule(loaded.Name)}
		module.Standard = !module.Own && slices.Contains(standardModules(), loaded.Name)
		for _, option := range g.rules.Book.Options(loaded.Name) {
			module.Settings = append(module.Settings, *option)
		}
		modules = append(modules, module)
	}
	return modules
}
