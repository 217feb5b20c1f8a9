package view

import (
	"cmp"
	"slices"
	"strings"

	"houserule/engine"
	"houserule/engine/word"
	"houserule/interp/internal/phrase"
)

var optionBlank = phrase.Pattern(`\{(?:([\pL\pN_-]+)\.)?([\pL\pN_-]+)(:[+-])?\}`)

// Prose fills options into what a module says of itself or of a rule, as they are now set:
// {NAME} or {MODULE.NAME}, with :+ for a signed number or :- for its opposite. Other braces stay.
func Prose(book *engine.Book, module, text string) string {
	return fillOptions(text, func(owner, name string) *engine.Option {
		option, _ := book.Option(cmp.Or(owner, module), name)
		return option
	})
}

// About is what a module says of itself while its options have their defaults.
func About(module *engine.Module) string {
	return fillOptions(module.About, func(owner, name string) *engine.Option {
		if at := slices.IndexFunc(module.Options, func(o engine.Option) bool { return word.Same(o.Name, name) }); at >= 0 && owner == "" {
			return &engine.Option{Value: module.Options[at].Default}
		}
		return nil
	})
}

func fillOptions(text string, find func(module, name string) *engine.Option) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return optionBlank().ReplaceAllStringFunc(text, func(blank string) string {
		parts := optionBlank().FindStringSubmatch(blank)
		option := find(parts[1], parts[2])
		if option == nil {
			return blank
		}
		size, negative := strings.CutPrefix(option.Value.String(), "-")
		switch style := parts[3]; {
		case style == "":
			return option.Value.String()
		case negative == (style == ":-") || size == "0":
			return "+" + size
		}
		return "-" + size
	})
}
