package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"houserule/interp"
)

func init() { subcommands = append(subcommands, checkCommand) }

func checkCommand(shared *flags) *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE...",
		Short: "Report every error in rule files and scripts, and run their examples",
		Args:  cobra.MinimumNArgs(1),
		RunE: action(func(cmd *cobra.Command, args []string) (err error) {
			for _, name := range args {
				found := interp.Check(name, shared.options(cmd, batchSeed))
				for _, problem := range slices.Concat(found.Faults, found.Warnings) {
					fmt.Fprintln(cmd.ErrOrStderr(), problem)
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", name, summarize(found))
				if len(found.Faults) > 0 {
					err = errReported
				}
			}
			return err
		}),
	}
}

func summarize(found interp.Findings) string {
	count := func(n int, noun string) string {
		if n != 1 {
			noun += "s"
		}
		return fmt.Sprint(n, " ", noun)
	}
	summary := "no errors"
	if len(found.Faults) > 0 {
		summary = count(len(found.Faults), "error")
	}
	if len(found.Warnings) > 0 {
		summary += ", " + count(len(found.Warnings), "warning")
	}
	if found.Examples > 0 {
		summary += ", " + count(found.Examples, "example") + " passed"
	}
	return summary
}
