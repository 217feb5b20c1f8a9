package interp

import (
	"houserule/engine/fault"
	"houserule/stdlib"
)

func (p *simPlayer) playLua() error {
	if p.lua == "" {
		return nil
	}
	g := p.game
	return withColumns(stdlib.RunScript(g.fight, p.path, p.lua, stdlib.Script{
		Print: func(string) {},
		Command: func(text string) error {
			if err := p.do(p.luaLine(text)); err != nil {
				return inCommand(text, err)
			}
			return nil
		},
		Value:       g.valueForLua,
		Interrupted: p.options.Interrupted,
	}))
}

func (p *simPlayer) luaLine(text string) simLine {
	const mostRemembered = 2000
	line, known := p.luaLines[text]
	if !known {
		if line, _ = readSimLine(text, fault.Place{}); len(p.luaLines) < mostRemembered {
			p.luaLines[text] = line
		}
	}
	return line
}
