package main

import (
	"bufio"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"houserule/interp"
)

func init() { subcommands = append(subcommands, runCommand) }

var formatOfEnding = map[string]string{".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".json": "json", ".jsonl": "json"}

func runCommand(shared *flags) *cobra.Command {
	var account interp.Account
	cmd := &cobra.Command{
		Use:     "run FILE",
		Short:   "Run a .fight or .lua script",
		Example: "  houserule run ambush.fight\n  houserule run ambush.fight --output ambush.html",
		Args:    cobra.ExactArgs(1),
		PreRunE: func(*cobra.Command, []string) error {
			return settleFormat(&account, "text", "markdown", "html", "json")
		},
		RunE: action(func(cmd *cobra.Command, args []string) error {
			game, err := interp.New(shared.options(cmd, batchSeed))
			if err != nil {
				return err
			}
			account.Warn = func(warning string) { fmt.Fprintln(cmd.ErrOrStderr(), warning) }
			out := bufio.NewWriter(cmd.OutOrStdout())
			return errors.Join(game.Publish(args[0], account, out), out.Flush())
		}),
	}
	accountFlags(cmd, &account, "text, markdown, html or json")
	return cmd
}

func accountFlags(cmd *cobra.Command, account *interp.Account, formats string) {
	cmd.Flags().StringVar(&account.Format, "format", "", "write `FORMAT`: "+formats+" (default: by the ending of --output, or the first)")
	cmd.Flags().StringVarP(&account.Output, "output", "o", "", "write to `FILE`, whole or not at all")
	cmd.Flags().StringVar(&account.Title, "title", "", "head the page with `TEXT`")
	cmd.Flags().BoolVar(&account.Fragment, "fragment", false, "write a piece to paste into a blog: no title, and styles inline")
}

// settleFormat takes the format from its flag, the output's ending, or the first of those allowed.
func settleFormat(account *interp.Account, allowed ...string) error {
	if account.Format = strings.ToLower(account.Format); account.Format == "" {
		if account.Format = formatOfEnding[strings.ToLower(filepath.Ext(account.Output))]; account.Format == "" {
			account.Format = allowed[0]
		}
	}
	if !slices.Contains(allowed, account.Format) {
		return fmt.Errorf("the format cannot be %q; choose from %s", account.Format, strings.Join(allowed, ", "))
	}
	if account.Fragment && account.Format != "html" && account.Format != "markdown" {
		return errors.New("--fragment needs --format html or markdown")
	}
	return nil
}
