package expr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"houserule/engine"
	"houserule/engine/dice"
	"houserule/engine/fault"
	"houserule/engine/word"
)

// A check is one question about a value, such as the "plate" of "armor is chain or plate".
type check func(*Frame, engine.Value) (bool, error)

func (c *compiler) comparison(tree *comparison) *Expr {
	left, t := c.sum(tree.Left), tree.Test
	if t == nil {
		return left
	}
	e := c.node(engine.TypeFlag, tree.Pos, tree.EndPos)
	sign := cmp.Or(t.Sign, map[bool]string{false: "==", true: "!="}[t.Not])
	switch {
	case sign == "=":
		c.fail(fault.New(`a single "=" does not compare`).WithFix(`write "==" to ask whether two things are equal`), c.columnOf(t.Pos))
		return e
	case sign == "in" || t.In:
		return c.tested(e, left, t, []check{c.membership(e, t)})
	case t.Choices != nil:
		return c.choices(e, left, t)
	case t.Verb == "has" || t.Verb == "holds":
		return c.tested(e, c.owner(left, t.Verb), t, []check{c.item(t.Verb, c.known(c.sum(t.Right)))})
	case sign == "==" || sign == "!=":
		return c.equality(e, left, sign, c.sum(t.Right))
	}
	return c.ordering(e, left, sign, c.sum(t.Right))
}

func (e *Expr) madeOf(parts ...*Expr) {
	e.parts, e.literal = parts, true
	for _, part := range parts {
		e.chancy, e.literal = e.chancy || part.chancy, e.literal && part.literal
	}
}

// orders lists the signs that hold when the left is less, equal and greater.
var orders = [3][]string{{"<", "<=", "!="}, {"==", "<=", ">="}, {">", ">=", "!="}}

func (c *compiler) ordering(e, left *Expr, sign string, right *Expr) *Expr {
	left, right = c.numeric(left), c.numeric(right)
	var holds [3]bool
	for i, signs := range orders {
		holds[i] = slices.Contains(signs, sign)
	}
	e.madeOf(left, right)
	e.eval = func(f *Frame) (engine.Value, error) {
		a, b, err := evalPair(f, left, right)
		if err != nil || a.None() || b.None() {
			return engine.Flag(sign == "!=" && a != b || sign == "==" && a == b), err
		}
		return engine.Flag(holds[engine.Compare(a, b)+1]), nil
	}
	return c.withFormula(e, dice.Op(sign))
}

func (c *compiler) equality(e, left *Expr, sign string, right *Expr) *Expr {
	c.asWord(left, right)
	c.asWord(right, left)
	c.known(left)
	c.known(right)
	switch a, b := left.typ, right.typ; {
	case holdsDice(left) && right.HasDice() || holdsDice(right) && left.HasDice():
		left, right = left.notRolled(), right.notRolled()
	case a == "" || b == "":
	case countable(a) && countable(b):
		return c.ordering(e, left, sign, right)
	case a != b && (a != engine.TypeText || b == engine.TypeNumber || b == engine.TypeFlag) && (b != engine.TypeText || a == engine.TypeNumber || a == engine.TypeFlag):
		c.fail(fault.New("%s is %s and %s is %s, so they can never be equal", left.text, Noun(a), right.text, Noun(b)), right.column)
	}
	e.madeOf(left, right)
	e.eval = func(f *Frame) (engine.Value, error) {
		a, b, err := evalPair(f, left, right)
		return engine.Flag(same(f, a, b) == (sign == "==")), err
	}
	return e
}

func holdsDice(e *Expr) bool { return e.typ == engine.TypeDice || e.typ == engine.TypeText }

// notRolled lets "quiver == d4" ask which die it is.
func (e *Expr) notRolled() *Expr {
	if e.unrolled == nil {
		return e
	}
	return &Expr{typ: engine.TypeDice, text: e.text, column: e.column, literal: e.fixed != nil, eval: func(f *Frame) (engine.Value, error) {
		formula, err := e.formula(f)
		return engine.Dice(formula), err
	}}
}

// same also lets dice equal any spelling of themselves, and a list equal one of its items.
func same(f *Frame, a, b engine.Value) bool {
	if a.Kind() == engine.KindText && b.Kind() != engine.KindText {
		a, b = b, a
	}
	switch {
	case a.Kind() == engine.KindDice && b.Kind() == engine.KindText:
		formula, err := dice.Parse(b.String())
		return err == nil && formula.String() == a.String()
	case a.Kind() == engine.KindList && b.Kind() != engine.KindList:
		return slices.ContainsFunc(a.Items(), func(item engine.Value) bool { return same(f, item, b) })
	case a.Kind() == engine.KindText && b.Kind() == engine.KindText && strings.ContainsAny(a.String(), "0123456789"):
		// As names, "1d6-1" and "1d61" would be one.
		return a.Equal(b) && strings.Count(a.String(), "-") == strings.Count(b.String(), "-")
	}
	return a.Equal(b) || a.None() && b.Kind() == engine.KindText && word.Same(b.String(), "none") || b.None() && a.Kind() != engine.KindFlag && word.Same(a.String(), "none")
}

// asWord lets a bare word be compared with text or a named thing: Aggro.side == A.
func (c *compiler) asWord(e, other *Expr) {
	if e.word == "" || other.word != "" || !named(other.typ) && other.typ != engine.TypeList {
		return
	}
	if c.scope.inRule && e.unknown() && c.categoryOf(other) == nil {
		c.fail(c.scope.Unknown(e.word).WithFix("if it is plain text, write %q in quotes, or compare with \"is\"", e.word), e.column)
	}
	e.constant(c.spelt(other, e.word, e.column))
	e.word = ""
}

// categoryOf finds the catalogue that a value's names come from, or returns nil.
func (c *compiler) categoryOf(e *Expr) *engine.Category {
	for _, category := range c.scope.book.Categories() {
		if string(e.typ) == category.Name {
			return category
		}
	}
	return nil
}

// spelt checks a word against the catalogue that a value's names come from.
func (c *compiler) spelt(of *Expr, name string, column int) engine.Value {
	if category := c.categoryOf(of); category != nil && !word.Same(name, "none") {
		entry, err := c.scope.book.Entry(category.Name, name)
		if err != nil {
			c.fail(err, column)
			return engine.Value{}
		}
		return engine.Text(entry.Name())
	}
	return engine.Text(name)
}

func (c *compiler) owner(e *Expr, verb string) *Expr {
	if e = c.someone(e); e.typ != engine.TypeCombatant && e.typ != "" {
		c.fail(fault.New("only a combatant %s things, and %s is %s", verb, e.text, Noun(e.typ)), e.column)
	}
	return e
}

func (c *compiler) choices(e, left *Expr, t *test) *Expr {
	if t.Verb != "is" {
		left = c.owner(left, t.Verb)
	}
	left = c.someone(left)
	var checks []check
	for _, choice := range t.Choices {
		operand, name := c.node("", choice.Pos, lexer.Position{Offset: choice.Pos.Offset + 1}), strings.Trim(choice.Value, `"`)
		isCondition := t.Verb == "is" && left.typ == engine.TypeCombatant && c.scope.book.HasCondition(name)
		_, isConstant := constants[word.Key(name)]
		switch {
		case name == choice.Value && !isCondition && (isConstant && t.Verb == "is" || c.standsFor(name, left, t.Verb)):
			c.name(operand, name)
		case t.Verb != "is":
			c.doubtItem(name, operand.column)
			operand.constant(engine.Text(name))
		case left.typ == engine.TypeCombatant:
			checks = append(checks, c.condition(left, name, operand.column))
			continue
		case countable(left.typ) && left.typ != "" && left.typ != engine.TypeDice:
			c.fail(fault.New("%s is %s, so it cannot be %q", left.text, Noun(left.typ), name).WithFix("compare numbers with ==, <, >, <= or >="), operand.column)
		default:
			operand.constant(c.spelt(left, name, operand.column))
		}
		checks = append(checks, c.item(t.Verb, operand))
	}
	return c.tested(e, left, t, checks)
}

// standsFor reports whether a word after is, has or holds is a field or variable
// rather than itself: the flag "missile" must not spoil "kind is missile".
func (c *compiler) standsFor(name string, left *Expr, verb string) bool {
	if !c.scope.meansSomething(name) {
		return false
	}
	t := (&compiler{scope: c.scope.WithWatcher(nil)}).name(&Expr{}, name).typ
	if verb != "is" || named(left.typ) {
		return named(t)
	}
	return t == left.typ || countable(t) && countable(left.typ)
}

func (c *compiler) doubtItem(name string, column int) {
	if c.scope.watcher == nil {
		return
	}
	var known []string
	for _, category := range c.scope.book.Categories() {
		if category.Items {
			if category.Find(name) != nil {
				return
			}
			for _, entry := range category.Entries() {
				known = append(known, entry.Name())
			}
		}
	}
	problem := fault.New("no rule knows an item called %q", name)
	if c.scope.book.HasCondition(name) {
		c.doubt(problem.WithFix("%s is a condition: ask with \"is\"", name), column)
	} else if _, near := fault.Nearest(name, known); near {
		c.doubt(problem.Suggesting(name, known), column)
	}
}

func (c *compiler) condition(left *Expr, name string, column int) check {
	condition, err := c.scope.book.Condition(name)
	if err == nil {
		return func(_ *Frame, value engine.Value) (bool, error) {
			if value.Combatant() == nil {
				return false, nil
			}
			return value.Combatant().Is(condition)
		}
	}
	problem := fault.From(err).AtColumn(column)
	if stat := c.scope.book.Stat(engine.OfCombatant, name); stat != nil {
		problem.WithFix("%[2]s is a stat: write %[1]s.%[2]s", left.text, stat.Name)
	} else if problem.Fix == "" && c.scope.inRule {
		problem.WithFix("declare it first, with a line that says \"condition %s\"", name)
	}
	if c.scope.inRule || left.word != "" {
		c.fail(problem, column)
	}
	return func(f *Frame, value engine.Value) (bool, error) { // Hild.foe is orc1
		if other := f.Fight.Named(name); other != nil {
			return value.Combatant() == other, nil
		}
		own := *problem
		return false, &own
	}
}

func (c *compiler) item(verb string, operand *Expr) check {
	return func(f *Frame, value engine.Value) (bool, error) {
		other, err := operand.eval(f)
		switch owner := value.Combatant(); {
		case verb == "is":
			return same(f, value, other), err
		case owner == nil || other.None():
			return false, err
		case verb == "has":
			return owner.Has(other.String()), err
		default:
			return owner.Holds(other.String()), err
		}
	}
}

func (c *compiler) membership(e *Expr, t *test) check {
	if t.Right == nil {
		c.fail(fault.New(`"in" needs a group after it`), e.column)
		return nil
	}
	group := c.group(func() *Expr { return c.sum(t.Right) })
	e.chancy = group.chancy
	return func(f *Frame, value engine.Value) (bool, error) {
		members, err := group.eval(f)
		return slices.ContainsFunc(members.Items(), value.Equal), err
	}
}

func (c *compiler) tested(e, left *Expr, t *test, checks []check) *Expr {
	c.known(left)
	e.parts, e.chancy = []*Expr{left}, e.chancy || left.chancy
	e.eval = func(f *Frame) (engine.Value, error) {
		value, err := left.eval(f)
		found := false
		for i := 0; i < len(checks) && err == nil && !found; i++ {
			found, err = checks[i](f, value)
		}
		return engine.Flag(found != t.Not), err
	}
	if left.typ == engine.TypeCombatant && t.Choices != nil {
		e.verdict = stateOf(e, left, t)
	}
	return e
}
