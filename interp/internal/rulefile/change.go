package rulefile

import (
	"strings"

	"houserule/engine"
	"houserule/engine/dice"
	"houserule/engine/fault"
	"houserule/interp/internal/expr"
)

// A change is a statement such as "add 1 to bonus", read but not yet checked.
type change struct {
	operation engine.Operation
	inverse   bool // subtract or divide
	target    cursor
	name      string // as in bonus, or actor.luck
	operand   *expr.Expr
	from      cursor // where the operand starts
	modifier  string // in place of an operand
}

var changeForms = map[string]string{
	"add": "add 1 to bonus", "subtract": "subtract 2 from ac", "set": "set critical = yes",
	"multiply": "multiply amount by 2", "divide": "divide amount by 2", "explode": "explode dice", "modify": "modify dice with ro1",
	"keep": `"keep amount at least 1" or "keep the best of 2 rolls of dice"`,
}

type valuer func(*expr.Frame) (engine.Value, error)

func (c *compiler) change(keyword string, at cursor) code {
	before := len(c.faults)
	ch := change{inverse: keyword == "subtract" || keyword == "divide"}
	missing := c.readChange(&ch, keyword, &at)
	switch {
	case missing != "" && len(c.faults) == before:
		c.faults.add(at.expected(missing, changeForms[keyword]))
	case len(c.faults) == before:
		c.faults.add(at.finish())
	}
	if len(c.faults) > before {
		return nil
	}
	_, isVariable := c.scope.Variable(ch.name)
	if field := c.scope.Field(ch.name); field != nil && !isVariable {
		return c.contribution(&ch, field)
	}
	return c.assignment(&ch)
}

// readChange returns what is missing, if anything is.
func (c *compiler) readChange(ch *change, keyword string, at *cursor) (missing string) {
	target := func() bool {
		at.accept("the")
		ch.target = *at
		ch.name = at.while(func(r rune) bool { return r == '.' || inName(r) })
		return ch.name != ""
	}
	last := func() string {
		ch.from, ch.operand = *at, c.expression(*at)
		at.take(len(at.rest()))
		return ""
	}
	first := func(operation engine.Operation, joiner string) string {
		ch.operation, ch.from = operation, *at
		if ch.operand = c.prefix(at); !at.accept(joiner) {
			return `"` + joiner + `"`
		} else if !target() {
			return "the thing to change"
		}
		return ""
	}
	switch {
	case keyword == "add":
		return first(engine.Add, "to")
	case keyword == "subtract":
		return first(engine.Add, "from")
	case keyword == "keep" && at.accept("the best of", "best of", "the better of"):
		return first(engine.KeepBest, "rolls of")
	case keyword == "keep" && at.accept("the worst of", "worst of", "the worse of"):
		return first(engine.KeepWorst, "rolls of")
	case !target():
		return "the thing to change"
	case keyword == "explode":
		ch.operation, ch.modifier, ch.from = engine.Modify, "!", ch.target
		return ""
	case keyword == "modify" && at.accept("with") && !at.done():
		ch.operation, ch.from = engine.Modify, *at
		ch.modifier = strings.Trim(at.word(), `"`)
		return ""
	case keyword == "set" && !strings.HasPrefix(at.rest(), "==") && (at.sign("=") || at.accept("to")):
		ch.operation = engine.Set
	case keyword == "keep" && at.accept("at least"):
		ch.operation = engine.AtLeast
	case keyword == "keep" && at.accept("at most"):
		ch.operation = engine.AtMost
	case (keyword == "multiply" || keyword == "divide") && at.accept("by"):
		ch.operation = engine.Multiply
	default:
		return map[string]string{"set": `one "="`, "keep": `"at least" or "at most"`, "modify": `"with" and a dice modifier`, "multiply": `"by"`, "divide": `"by"`}[keyword]
	}
	return last()
}

// valuer gives an expression's value as a type: dice are rolled for a number, and kept whole for dice.
func (c *compiler) valuer(e *expr.Expr, at cursor, want engine.Type, what string) valuer {
	if e == nil || !c.faults.add(at.placed(e.Need(want, what))) {
		return nil
	}
	if constant, ok := e.Constant(); ok && constant.Kind() == engine.KindText && want.Kind() == engine.KindEntry && want != "" {
		_, err := c.book.Entry(string(want), constant.String())
		c.faults.add(at.placed(err))
	}
	eval := e.Eval
	switch {
	case want == engine.TypeNumber:
		eval = e.Number
	case e.Type() == engine.TypeNumber && (want == engine.TypeDice || want == engine.TypeText):
		eval = func(f *expr.Frame) (engine.Value, error) {
			formula, err := e.Formula(f)
			return engine.Dice(formula), err
		}
	}
	return func(f *expr.Frame) (engine.Value, error) {
		value, err := eval(f)
		return value, at.placed(err)
	}
}

// operand gives what a change adds, sets or multiplies by.
func (c *compiler) operand(ch *change, t engine.Type) valuer {
	if ch.operation == engine.Modify {
		if _, err := dice.NewTerm(2, dice.MaxSides, ch.modifier); err != nil {
			c.faults.add(ch.from.placed(err))
		}
		return func(*expr.Frame) (engine.Value, error) { return engine.Text(ch.modifier), nil }
	}
	if ch.operation != engine.Set && ch.operation != engine.Add {
		t = engine.TypeNumber
	}
	if ch.operation != engine.Set && !c.faults.add(ch.from.placed(ch.operand.NeedNumber())) {
		return nil
	}
	value := c.valuer(ch.operand, ch.from, t, ch.name)
	if !ch.inverse {
		return value
	}
	return func(f *expr.Frame) (engine.Value, error) {
		v, err := value(f)
		switch {
		case err != nil || v.None():
			return v, err
		case v.Kind() == engine.KindDice:
			return engine.Dice(dice.Apply(dice.Subtract, v.Formula())), nil
		case ch.operation == engine.Add:
			return engine.Calculate(engine.Int(0), '-', v)
		}
		return engine.Calculate(engine.Int(1), '/', v)
	}
}

func (c *compiler) contribution(ch *change, field *engine.Field) code {
	if c.hook == nil {
		c.faults.add(ch.target.fault("%s can be read here, but not changed", field.Name).WithFix("name a new value with \"let\""))
		return nil
	}
	if err := c.hook.Accepts(field, ch.operation); err != nil {
		problem := fault.From(err)
		if field.Type == engine.TypeCombatant {
			problem.WithFix("to change one of its stats, write %s.hp or the like", field.Name)
		} else if field.Takes() && field.Type == engine.TypeFlag {
			problem.WithFix("write \"set %s = yes\"", field.Name)
		}
		c.faults.add(ch.target.placed(problem))
		return nil
	}
	if ch.operation == engine.Set {
		c.noteSetting(field, ch.target)
	}
	operand := c.operand(ch, field.Type)
	return func(f *expr.Frame) error {
		value, err := operand(f)
		if err != nil || value.None() {
			return err
		}
		return f.Record.Contribute(field, ch.operation, value)
	}
}

// A store is somewhere that a value is kept at once: a stat or a variable.
type store interface {
	Get(*engine.Stat) (engine.Value, error)
	Set(*engine.Stat, engine.Value) error
}

func (c *compiler) assignment(ch *change) code {
	if variable, ok := c.scope.Variable(ch.name); ok {
		update := c.update(ch, variable.Type)
		return func(f *expr.Frame) error {
			value, err := update(f, f.Value(variable))
			f.Let(variable, value)
			return err
		}
	}
	stat, find := c.stat(ch)
	if stat == nil {
		return nil
	}
	update := c.update(ch, stat.Type)
	return func(f *expr.Frame) error {
		owner, whose, err := find(f)
		if owner == nil {
			return ch.target.placed(err)
		}
		value, err := owner.Get(stat)
		if err == nil {
			value, err = update(f, value)
		}
		if err == nil {
			err = owner.Set(stat, value)
		}
		if err == nil && f.Fight.Recording() {
			value, err = owner.Get(stat)
			f.Fight.Explain(whose + "'s " + stat.Name + " is now " + value.String())
		}
		return err
	}
}

// stat finds the stat that a change is to, or returns nil. Its owner may turn out to be nobody.
func (c *compiler) stat(ch *change) (*engine.Stat, func(*expr.Frame) (owner store, whose string, err error)) {
	dot := strings.LastIndexByte(ch.name, '.')
	if dot < 0 {
		stat := c.book.Stat(engine.OfFight, ch.name)
		if stat == nil || stat.Origin.Module == "" {
			c.faults.add(ch.target.placed(c.notChangeable(ch.name)))
			return nil, nil
		}
		return stat, func(f *expr.Frame) (store, string, error) { return f.Fight, "the fight", nil }
	}
	c.reading = ch.target
	if _, err := expr.Compile(ch.name, c.scope); !c.faults.add(ch.target.placed(err)) {
		return nil, nil
	}
	who, err := expr.Compile(ch.name[:dot], c.scope)
	if err != nil || who.Type() != engine.TypeCombatant {
		if err != nil || who.Type() != "" { // with no type, its own `let` was at fault
			c.faults.add(ch.target.fault("%s cannot be changed by a rule", ch.name).WithFix("a rule can change the stats of one combatant, as in target.hp"))
		}
		return nil, nil
	}
	stat := c.book.Stat(engine.OfCombatant, ch.name[dot+1:])
	if stat == nil {
		stat = c.book.Stat(engine.OfSide, ch.name[dot+1:])
	}
	return stat, func(f *expr.Frame) (store, string, error) {
		value, err := who.Eval(f)
		switch owner := value.Combatant(); {
		case owner == nil || stat.Of == engine.OfSide && owner.Side() == nil:
			return nil, "", err
		case stat.Of == engine.OfSide:
			return owner.Side(), owner.Side().Name(), nil
		default:
			return owner, owner.Name(), nil
		}
	}
}

func (c *compiler) notChangeable(name string) error {
	if c.scope.Knows(name) || c.book.Stat(engine.OfFight, name) != nil {
		return fault.New("%s can be read, but not changed", name)
	}
	problem := c.scope.Unknown(name)
	if c.hook == nil || strings.HasPrefix(problem.Fix, "did you mean") {
		return problem
	}
	var open []string
	for _, field := range c.hook.Fields() {
		if field.Takes() {
			open = append(open, field.Name)
		}
	}
	if len(open) == 0 {
		return problem
	}
	fix := "a rule on " + c.hook.Name + " can change " + strings.Join(open, ", ")
	if c.book.Stat(engine.OfCombatant, name) != nil && !strings.EqualFold(name, c.hook.Name) {
		fix += "; " + problem.Fix
	}
	return problem.WithFix("%s", fix)
}

// update works out the new value of a stat or variable from the old.
func (c *compiler) update(ch *change, t engine.Type) func(*expr.Frame, engine.Value) (engine.Value, error) {
	forDice := ch.operation == engine.Modify || ch.operation == engine.KeepBest || ch.operation == engine.KeepWorst
	if forDice || ch.operation != engine.Set && t != engine.TypeNumber && t != "" {
		problem := ch.target.fault("%s holds %s, so it can only be set", ch.name, expr.Noun(t))
		if forDice {
			problem = ch.target.fault("only the dice of a hook can be changed in this way")
		}
		c.faults.add(problem.WithFix("write \"set %s = ...\"", ch.name))
		return nil
	}
	if t == "" && ch.operation == engine.Set {
		t = ch.operand.Type()
	} else if t == "" {
		t = engine.TypeNumber
	}
	operand := c.operand(ch, t)
	return func(f *expr.Frame, old engine.Value) (engine.Value, error) {
		value, err := operand(f)
		switch {
		case err != nil || ch.operation == engine.Set:
			return value, err
		case value.None():
			return old, nil
		case ch.operation == engine.Add:
			return engine.Calculate(old, '+', value)
		case ch.operation == engine.Multiply:
			return engine.Calculate(old, '*', value)
		case (engine.Compare(old, value) < 0) == (ch.operation == engine.AtLeast):
			return value, nil
		}
		return old, nil
	}
}
