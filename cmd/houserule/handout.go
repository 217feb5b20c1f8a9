package main

import (
	"github.com/spf13/cobra"

	"houserule/interp"
)

func handoutCommand(shared *flags) *cobra.Command {
	var account interp.Account
	cmd := &cobra.Command{
		Use:     "handout [NAME...]",
		Short:   "Write the rules in force as a page for players",
		Example: "  houserule rules handout tuesday.rules --output tuesday.html",
		PreRunE: func(*cobra.Command, []string) error { return settleFormat(&account, "markdown", "html") },
		RunE: action(func(cmd *cobra.Command, names []string) error {
			options := shared.options(cmd, batchSeed)
			options.Rules = append(options.Rules, names...)
			game, err := interp.New(options)
			if err != nil {
				return err
			}
			return game.Handout(account, cmd.OutOrStdout())
		}),
	}
	accountFlags(cmd, &account, "markdown or html")
	return cmd
}
