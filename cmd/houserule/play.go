package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/peterh/liner"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"houserule/interp"
)

func init() { subcommands = append(subcommands, playCommand) }

func playCommand(shared *flags) *cobra.Command {
	return &cobra.Command{
		Use:   "play",
		Short: "Play at the prompt",
		Args:  cobra.NoArgs,
		RunE:  action(func(cmd *cobra.Command, args []string) error { return play(cmd, shared, args) }),
	}
}

func play(cmd *cobra.Command, shared *flags, _ []string) error {
	game, err := interp.New(shared.options(cmd, randomSeed()))
	if err != nil {
		return err
	}
	var read func() (string, error)
	if term.IsTerminal(int(os.Stdin.Fd())) {
		prompt := liner.NewLiner()
		defer prompt.Close()
		read = func() (string, error) {
			line, err := prompt.Prompt("> ")
			prompt.AppendHistory(line)
			return line, err
		}
	} else {
		lines := bufio.NewScanner(os.Stdin)
		read = func() (string, error) {
			if !lines.Scan() {
				return "", io.EOF
			}
			return lines.Text(), nil
		}
	}
	var failed error
	for {
		line, err := read()
		if errors.Is(err, io.EOF) || line == "quit" {
			return failed
		}
		result, err := game.Do(line)
		fmt.Fprint(cmd.OutOrStdout(), result.Text())
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), err)
			failed = errReported
		}
	}
}
