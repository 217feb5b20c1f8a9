package rulefile

import (
	"errors"
	"slices"
	"strings"

	"houserule/engine"
	"houserule/engine/fault"
	"houserule/interp/internal/command"
	"houserule/interp/internal/expr"
)

var statementWords = []string{
	"when", "if", "else", "for", "let", "add", "subtract", "set", "multiply", "divide", "keep", "explode", "modify", "cancel", "refuse", "repeat",
}

type code = func(*expr.Frame) error

// A compiler compiles the statements of one body. After a fault it goes on, and its code is never run.
type compiler struct {
	*binder
	code     *body
	scope    *expr.Scope
	hook     *engine.Hook // nil outside a rule
	rule     *rule
	inAction bool
	inRow    bool
	depth    int // of if and for each
	loops    int
	guards   []*expr.Expr // the `when` tests that govern the line being compiled
	reading  cursor       // where the expression being compiled starts
}

func (b *binder) compiler(code *body, fields ...string) *compiler {
	c := &compiler{binder: b, code: code}
	c.scope = c.scopeOf(b.fields(fields...))
	return c
}

func (c *compiler) scopeOf(fields []*engine.Field) *expr.Scope {
	scope := expr.Rule(c.book, fields).WithFunctions(c.functions).WithWatcher(c)
	c.code.who = nil
	for _, name := range []string{"target", "attacker", "actor"} {
		if field := scope.Field(name); field != nil {
			c.code.who = field
		}
	}
	return scope
}

func (c *compiler) block(statements []statement) []step {
	steps := make([]step, 0, len(statements))
	for _, s := range statements {
		if run := c.statement(s); run != nil {
			steps = append(steps, step{s.cursor, s.place(), run})
		}
	}
	return steps
}

// inner compiles the lines of an if or a for each, whose variables end with it.
func (c *compiler) inner(statements []statement) []step {
	scope, guards := c.scope, c.guards
	c.depth++
	steps := c.block(statements)
	c.depth--
	c.scope, c.guards = scope, guards
	return steps
}

func (c *compiler) statement(s statement) code {
	at := s.cursor
	switch keyword := strings.ToLower(at.name()); keyword {
	case "when":
		return c.when(at)
	case "if":
		return c.choice(at, s)
	case "for":
		return c.loop(at, s)
	case "let":
		return c.let(at)
	case "cancel":
		return c.cancel(s.cursor, at)
	case "refuse":
		return c.refuse(at)
	case "repeat":
		c.repeat(s.cursor, at)
		return nil
	case "add", "subtract", "set", "multiply", "divide", "keep", "explode", "modify":
		if !looksLikeCommand(keyword, at) {
			return c.change(keyword, at)
		}
	}
	return c.command(s.cursor)
}

// looksLikeCommand tells "add orc hd=1" and "set target hp=3" from the statements.
func looksLikeCommand(keyword string, at cursor) bool {
	if keyword == "add" && !strings.Contains(strings.ToLower(at.rest()), " to ") {
		at.while(func(r rune) bool { return r == ' ' || '0' <= r && r <= '9' })
	} else if keyword != "set" {
		return false
	}
	return at.name() != "" && at.name() != "" && at.sign("=")
}

func (c *compiler) command(at cursor) code {
	c.reading = at
	run, err := command.Compile(at.rest(), c.scope)
	if err == nil {
		return run
	}
	ahead := at
	first := ahead.name()
	near, misspelt := fault.Nearest(first, statementWords)
	ahead.while(func(r rune) bool { return r == '.' || inName(r) })
	switch {
	case first != "" && (ahead.sign("=") || ahead.sign("+=") || ahead.sign("-=")):
		err = at.fault("a line cannot begin with the thing to change").WithFix(`write "set %[1]s = ..." or "add ... to %[1]s"`, strings.Fields(strings.NewReplacer("+", " ", "=", " ").Replace(at.rest()))[0])
	case slices.Contains([]string{"and", "or"}, strings.ToLower(first)):
		err = at.fault("a test cannot go on to a second line").WithFix(`put it all on one line, or begin this one with "when"`)
	case slices.Contains([]string{"use", "option", "uses"}, strings.ToLower(first)):
		err = at.fault("%q cannot be used here", first).WithFix(`"use" and "option" go outside any block, and "uses" in an action`)
	case c.inRow && at != at.start() && errors.Is(err, command.ErrUnknown):
		err = at.fault("%q is not a command", first).WithFix("if these are the row's words, put them in quotes")
	case misspelt && !c.scope.Knows(first) && fault.From(err).Place.Column <= 1:
		err = at.fault("a line cannot begin with %q", first).WithFix("did you mean %q?", near)
	}
	c.faults.add(at.placed(err))
	return nil
}

// expression compiles the rest of the line, or returns nil.
func (c *compiler) expression(at cursor) *expr.Expr {
	c.reading = at
	e, err := expr.Compile(at.rest(), c.scope)
	c.faults.add(at.placed(err))
	return e
}

// prefix compiles an expression and moves past it, or returns nil.
func (c *compiler) prefix(at *cursor) *expr.Expr {
	c.reading = *at
	e, used, err := expr.CompilePrefix(at.rest(), c.scope)
	c.faults.add(at.placed(err))
	at.take(used)
	return e
}

func (c *compiler) test(at cursor) *expr.Expr {
	e := c.expression(at)
	if e == nil || !c.faults.add(at.placed(e.NeedTest())) {
		return nil
	}
	return e
}

// text compiles the quoted text that ends the line, or returns nil.
func (c *compiler) text(at cursor, what, form string) *expr.Text {
	c.reading = cursor{at.line, min(at.at+1, len(at.text))}
	start := at
	words, err := at.quoted(what, form)
	if !c.faults.add(err) || !c.faults.add(at.finish()) {
		return nil
	}
	text, err := expr.CompileText(words, c.scope)
	c.faults.add(start.placed(expr.Shift(err, 1)))
	return text
}

func (c *compiler) when(at cursor) code {
	test := c.test(at)
	if test == nil {
		return nil
	}
	c.noteGuard(test, at)
	refuses := c.inAction && c.loops == 0
	return func(f *expr.Frame) error {
		value, err := test.Eval(f)
		switch {
		case err != nil || value.Truth():
			return at.placed(err)
		case refuses:
			return f.Fight.Refuse(f.Who.Name() + " cannot " + c.code.purpose + ": " + test.Explain(f))
		case f.Fight.Recording():
			f.Record.Skip(failure(test, f))
		}
		return errStopped
	}
}

func failure(test *expr.Expr, f *expr.Frame) string {
	part, facts := test.Failure(f)
	if strings.HasPrefix(facts, part+" ") {
		return part
	}
	return part + " (" + facts + ")"
}

func (c *compiler) choice(at cursor, s statement) code {
	test, then, otherwise := c.test(at), c.inner(s.body), c.inner(s.otherwise)
	return func(f *expr.Frame) error {
		value, err := test.Eval(f)
		switch {
		case err != nil:
			return at.placed(err)
		case value.Truth():
			return c.code.runSteps(then, f)
		case len(otherwise) == 0 && f.Fight.Recording():
			f.Record.Skip(failure(test, f))
		}
		return c.code.runSteps(otherwise, f)
	}
}

func (c *compiler) loop(at cursor, s statement) code {
	const form = "for each foe in foes of actor"
	if !at.accept("each", "every") {
		c.faults.add(at.expected(`"each"`, form))
		return nil
	}
	name, err := c.variableName(&at, form)
	if err == nil && !at.accept("in", "of", "among") {
		err = at.expected(`"in" and a group`, form)
	}
	if !c.faults.add(err) {
		return nil
	}
	group, memberType := c.expression(at), engine.TypeCombatant
	if group != nil && group.Type() == engine.TypeList {
		memberType = ""
	} else if group != nil && group.Type() != engine.TypeCombatants && group.Type() != "" {
		c.faults.add(at.fault("%s is %s, but a group is needed here", group, expr.Noun(group.Type())).WithFix("write it like: %s", form))
	}
	outer := c.scope
	var member expr.Variable
	c.scope, member = outer.WithVariable(name, memberType)
	c.loops++
	steps := c.inner(s.body)
	c.scope, c.loops = outer, c.loops-1
	return func(f *expr.Frame) error {
		members, err := group.Eval(f)
		who := f.Who
		for i := 0; i < len(members.Items()) && err == nil; i++ {
			f.Let(member, members.Items()[i])
			f.Who = members.Items()[i].Combatant()
			err = unlessStopped(c.code.runSteps(steps, f))
		}
		f.Who = who
		return at.placed(err)
	}
}

func (c *compiler) variableName(at *cursor, form string) (string, error) {
	start := *at
	name, err := newName(at, "value", form)
	if _, isVariable := c.scope.Variable(name); isVariable {
		return name, start.fault("%s already has a value", name).WithFix("change it with \"set %s = ...\"", name)
	}
	if c.scope.Field(name) != nil {
		return name, start.fault("%s already has a meaning here", name).WithFix("choose another name, or change it with \"set %s = ...\"", name)
	}
	return name, err
}

// let rolls its dice once, for a purpose of the variable's name.
func (c *compiler) let(at cursor) code {
	const form = "let luck = 1d6"
	name, err := c.variableName(&at, form)
	if err == nil && !at.sign("=") {
		err = at.expected(`"="`, form)
	}
	var value *expr.Expr
	if c.faults.add(err) {
		value = c.expression(at)
	} else if c.scope.Knows(name) {
		return nil
	}
	var t engine.Type
	eval := (*expr.Expr).Eval
	if value != nil {
		if t = value.Type(); t == engine.TypeDice {
			t, eval = engine.TypeNumber, (*expr.Expr).Number
		}
	}
	var variable expr.Variable
	c.scope, variable = c.scope.WithVariable(name, t)
	purpose := strings.ToLower(name)
	return func(f *expr.Frame) error {
		f.Purpose = purpose
		result, err := eval(value, f)
		f.Purpose = c.code.purpose
		if value.HasDice() && result.Kind() == engine.KindNumber {
			result = engine.Int(result.Int())
		}
		f.Let(variable, result)
		return at.placed(err)
	}
}

func (c *compiler) cancel(start, at cursor) code {
	switch {
	case c.hook == nil:
		c.faults.add(start.fault("only a rule can cancel").WithFix(`to stop an action, write: refuse "the reason"`))
	case c.hook.Cancels == "":
		var open []string
		for _, hook := range c.book.Hooks() {
			if hook.Cancels != "" {
				open = append(open, hook.Name)
			}
		}
		c.faults.add(start.fault("the %s hook cannot be cancelled", c.hook.Name).WithFix("these can: %s", strings.Join(open, ", ")))
	default:
		c.faults.add(at.finish())
	}
	return func(f *expr.Frame) error { return f.Record.Cancel() }
}

func (c *compiler) refuse(at cursor) code {
	reason := c.text(at, "the reason", `refuse "{actor} has no bandages"`)
	return func(f *expr.Frame) error {
		words, err := reason.Fill(f)
		if err != nil {
			return at.placed(expr.Shift(err, 1))
		}
		return f.Fight.Refuse(words)
	}
}

// repeat says how often a rule may follow from the attacks that it grants.
func (c *compiler) repeat(start, at cursor) {
	const form = "repeat up to attacker.level times"
	if c.hook == nil || c.depth > 0 || c.code.most != nil {
		c.faults.add(start.fault(`"repeat" goes once in a rule, outside any "if"`).WithFix("it says how often a rule may follow from its own free attacks"))
		return
	}
	if !at.accept("up to") {
		c.faults.add(at.expected(`"up to"`, form))
		return
	}
	scope, from := c.scope, at
	c.scope = c.scopeOf(c.hook.Fields()) // it is asked before any `let` has run
	most := c.prefix(&at)
	c.scope = scope
	if most == nil || !c.faults.add(from.placed(most.NeedNumber())) {
		return
	}
	at.accept("times", "time")
	c.faults.add(at.finish())
	c.code.most = func(f *expr.Frame) (int, error) {
		total, err := most.Total(f)
		return total, from.placed(err)
	}
}
