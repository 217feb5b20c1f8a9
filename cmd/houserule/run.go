package main

import (
	"bufio"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"houserule/interp"
)

func init() { subcommands = append(subcommands, runCommand) }

func runCommand(shared *flags) *cobra.Command {
	return &cobra.Command{
		Use:   "run FILE",
		Short: "Run a .fight or .lua script",
		Args:  cobra.ExactArgs(1),
		RunE: action(func(cmd *cobra.Command, args []string) error {
			game, err := interp.New(shared.options(cmd, batchSeed))
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			err = game.RunFile(args[0], func(result interp.Result) {
				result.Events = slices.DeleteFunc(slices.Clone(result.Events), func(event interp.Event) bool {
					if event.Kind == "warning" {
						fmt.Fprintf(cmd.ErrOrStderr(), "%s:%d: warning: %s\n", result.File, result.Line, event.Text())
					}
					return event.Kind == "warning"
				})
				fmt.Fprint(out, result.Text())
			})
			return errors.Join(err, out.Flush())
		}),
	}
}
