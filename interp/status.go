package interp

import (
	"fmt"
	"strings"

	"houserule/engine"
	"houserule/engine/fault"
	"houserule/interp/internal/command"
	"houserule/interp/internal/names"
	"houserule/interp/internal/render"
	"houserule/interp/internal/view"
)

func init() {
	builtins["status"] = builtin{usage: "status [NAME]", about: "Shows everyone, or all about someone.", prepare: simple((*Game).status), aside: true}
	builtins["map"] = builtin{usage: "map [WIDTHxHEIGHT]", about: "Shows the map, or lays one out.", prepare: simple((*Game).layMap)}
}

func (g *Game) status(rest command.Line) error {
	members := g.fight.Combatants()
	if !rest.Empty() {
		var err error
		if members, _, err = names.Group(g.fight, rest.Name()); err != nil {
			return rest.Blame(err)
		}
	}
	var rows [][]string
	for _, c := range members {
		v := view.Of(g.fight, c)
		rows = append(rows, []string{v.Name, v.Side, fmt.Sprintf("%d/%d hp", v.HP, v.MaxHP), fmt.Sprintf("AC %d", v.AC), strings.Join(v.Conditions, ", ")})
	}
	g.show(render.Columns(rows))
	return nil
}

func (g *Game) layMap(rest command.Line) error {
	var width, height int
	size := strings.ReplaceAll(strings.ToLower(rest.Text()), " ", "")
	if _, err := fmt.Sscanf(size+".", "%dx%d.", &width, &height); err != nil {
		return rest.Blame(fault.New("a map's size is its columns and rows").WithFix("as in: map 20x10"))
	}
	if err := g.fight.SetMap(width, height); err != nil {
		return rest.Blame(err)
	}
	return g.fight.Report("terrain", nil, "The map is {1} hexes by {2}.", engine.Int(width), engine.Int(height))
}
