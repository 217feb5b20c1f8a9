package main

import (
	"strings"

	"github.com/spf13/cobra"

	"houserule/interp"
)

// addCompletion tells the shell what each subcommand's arguments and flags can be.
func addCompletion(root *cobra.Command, shared *flags) {
	ruleNames := func(cmd *cobra.Command, _ []string, begun string) ([]string, cobra.ShellCompDirective) {
		var names []string
		for _, name := range interp.RuleNames(shared.options(cmd, batchSeed)) {
			if strings.HasPrefix(strings.ToLower(name), strings.ToLower(begun)) {
				names = append(names, name)
			}
		}
		if names == nil { // a path, then
			return []string{"rules", "lua"}, cobra.ShellCompDirectiveFilterFileExt
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	files := func(endings ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(endings, cobra.ShellCompDirectiveFilterFileExt)
	}
	arguments := map[string]cobra.CompletionFunc{
		"play": files("game"), "run": files("fight", "lua"), "sim": files("fight", "lua"),
		"check": files("rules", "lua", "fight"), "regen": files("md"),
		"show": ruleNames, "copy": ruleNames, "handout": ruleNames,
	}
	formats := map[string][]string{
		"run": {"text", "markdown", "html", "json"}, "handout": {"markdown", "html"},
		"odds": {"text", "json", "csv"}, "sim": {"text", "json", "csv", "html"},
	}
	var visit func(*cobra.Command)
	visit = func(parent *cobra.Command) {
		for _, cmd := range parent.Commands() {
			if cmd.ValidArgsFunction = arguments[cmd.Name()]; cmd.ValidArgsFunction == nil {
				cmd.ValidArgsFunction = cobra.NoFileCompletions
			}
			if choices := formats[cmd.Name()]; choices != nil {
				cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
			}
			visit(cmd)
		}
	}
	visit(root)
	cobra.CheckErr(root.RegisterFlagCompletionFunc("rules", ruleNames))
}
