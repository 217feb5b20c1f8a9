package engine

import (
	"strings"

	"houserule/engine/fault"
)

// Shape is how an action is typed, such as "throw <item> at <target>". Parsing,
// completion, help and error messages all come from it.
//
//	word            is typed as it stands
//	<name:syntax>   is read into the field name; <name> alone has the syntax name
//	<name:a|b>      is one of those words
//	[...]           may be left out; a run of these may come in any order
//	[word]          sets the flag of that name
type Shape struct {
	Text  string
	Verb  string
	Parts []Part
}

// Part is a word, a blank to fill, or an optional run of parts.
type Part struct {
	Word     string
	Field    *Field // where a blank goes, or the flag that a lone optional word sets
	Syntax   Syntax
	Choices  []string
	Optional []Part
}

// Syntax says how a blank is read: one of the constants, or a category's name.
type Syntax string

// The syntaxes.
const (
	SyntaxCombatant  Syntax = "combatant"
	SyntaxCombatants Syntax = "combatants"
	SyntaxSide       Syntax = "side"
	SyntaxHex        Syntax = "hex"
	SyntaxHexes      Syntax = "hexes"
	SyntaxItem       Syntax = "item"     // something that the actor has, or any name
	SyntaxWord       Syntax = "word"     // a word, or quoted words
	SyntaxText       Syntax = "text"     // quoted words
	SyntaxNumber     Syntax = "number"   // a number or dice, with no spaces
	SyntaxAmount     Syntax = "amount"   // any expression
	SyntaxModifier   Syntax = "modifier" // a number with its sign
	SyntaxChoice     Syntax = "choice"
)

var syntaxTypes = map[Syntax]Type{
	SyntaxCombatant: TypeCombatant, SyntaxCombatants: TypeCombatants, SyntaxSide: TypeText, SyntaxHex: TypeHex,
	SyntaxHexes: TypeList, SyntaxItem: TypeText, SyntaxWord: TypeText, SyntaxText: TypeText, SyntaxNumber: TypeNumber,
	SyntaxAmount: TypeNumber, SyntaxModifier: TypeNumber, SyntaxChoice: TypeText,
}

// These names are so common that their syntax goes without saying.
var usualSyntaxes = map[string]Syntax{"target": SyntaxCombatant, "targets": SyntaxCombatants}

func (b *Book) parseShape(text string) (Shape, error) {
	words := strings.Fields(strings.NewReplacer("[", " [ ", "]", " ] ").Replace(text))
	if len(words) == 0 || strings.ContainsAny(words[0], "<>[]") {
		return Shape{}, fault.New("the shape %q does not begin with a verb", text).WithFix("write it like \"throw <item> at <target>\"")
	}
	shape := Shape{Text: text, Verb: words[0]}
	var optional *[]Part
	for _, token := range words[1:] {
		switch {
		case token == "[" && optional == nil:
			optional = &[]Part{}
		case token == "]" && optional != nil && len(*optional) > 0:
			if only := &(*optional)[0]; len(*optional) == 1 && only.Field == nil {
				only.Field = b.place(Field{Name: only.Word, Type: TypeFlag})
			}
			shape.Parts, optional = append(shape.Parts, Part{Optional: *optional}), nil
		default:
			part, err := b.parsePart(token)
			if err != nil {
				return shape, err
			}
			if optional != nil {
				*optional = append(*optional, part)
			} else {
				shape.Parts = append(shape.Parts, part)
			}
		}
	}
	if optional != nil {
		return shape, fault.New("the shape %q has a [ with no ]", text)
	}
	return shape, nil
}

func (b *Book) parsePart(token string) (Part, error) {
	if !strings.ContainsAny(token, "<>[]") {
		return Part{Word: token}, nil
	}
	inside, opened := strings.CutPrefix(token, "<")
	inside, closed := strings.CutSuffix(inside, ">")
	name, written, stated := strings.Cut(inside, ":")
	if !opened || !closed || name == "" {
		return Part{}, fault.New("%q is out of place in a shape", token).WithFix("write blanks as <name> or <name:number>, and do not nest [ ]")
	}
	part := Part{Syntax: Syntax(written)}
	switch {
	case strings.Contains(written, "|"):
		part.Syntax, part.Choices = SyntaxChoice, strings.Split(written, "|")
	case !stated && usualSyntaxes[name] != "":
		part.Syntax = usualSyntaxes[name]
	case !stated:
		part.Syntax = Syntax(name)
	}
	fieldType, builtin := syntaxTypes[part.Syntax]
	if !builtin {
		if b.categories.find(string(part.Syntax)) == nil {
			known := append([]string(nil), b.categories.names...)
			for syntax := range syntaxTypes {
				known = append(known, string(syntax))
			}
			return part, fault.New("a shape cannot read a %q", part.Syntax).Suggesting(string(part.Syntax), known)
		}
		fieldType = Type(part.Syntax)
	}
	part.Field = b.place(Field{Name: name, Type: fieldType})
	return part, nil
}

// fieldsOf lists where the parts go, in order.
func fieldsOf(parts []Part) []*Field {
	var fields []*Field
	for _, part := range parts {
		if part.Field != nil {
			fields = append(fields, part.Field)
		}
		fields = append(fields, fieldsOf(part.Optional)...)
	}
	return fields
}
