package interp

// hurriedly runs a command by Lua's quick path when nobody will read its account.
func (g *Game) hurriedly(run func() error) error {
	lua := g.loader.Lua()
	lua.Renew()
	if g.fight.Recording() {
		return run()
	}
	mark := g.fight.Mark()
	lua.Hurry(true)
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
