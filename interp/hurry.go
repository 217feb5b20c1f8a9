package interp

// hurriedly runs a command by Lua's quick path when nobody will read its account.
func (g *Game) hurriedly(command func() error) error {
	lua := g.loader.Lua()
	run := func() error { return g.fight.Guard(command) }
	defer lua.Hurry(false) // odds may have been hurrying when it failed
	lua.Hurry(!g.fight.Recording())
	if lua.Renew(); g.fight.Recording() {
		return run()
	}
	mark := g.fight.Mark()
	err := run()
	lua.Hurry(false)
	if err == nil || Refused(err) {
		return err
	}
	// A fault that was met in a hurry has no place, so meet it again.
	g.fight.Rollback(mark)
	lua.Renew()
	return run()
}
