package main

import (
	"regexp"
	"slices"
)

var negative = regexp.MustCompile(`^-([0-9(]|[dD][0-9%(F])`)

// shieldNegatives keeps an expression such as -1+d4 from being taken for a flag.
func shieldNegatives(args []string) []string {
	args = slices.Clone(args)
	start := slices.IndexFunc(args, func(arg string) bool { return arg == "roll" || arg == "odds" })
	for i := start + 1; start >= 0 && i < len(args); i++ {
		if args[i-1] != "--seed" && negative.MatchString(args[i]) {
			args[i] = " " + args[i]
		}
	}
	return args
}

var (
	notWhole       = regexp.MustCompile(`^invalid argument (".*") for "(?:-., )?(--[a-z-]+)" flag: strconv.ParseInt`)
	argumentCounts = regexp.MustCompile(`arg\(s\), (?:only )?received (\d+)`)
)

// plainUsage rewords the complaints of the flag library that are meant for programmers.
func plainUsage(err error) string {
	if found := notWhole.FindStringSubmatch(err.Error()); found != nil {
		return found[2] + " needs a whole number, not " + found[1]
	}
	switch found := argumentCounts.FindStringSubmatch(err.Error()); {
	case found == nil:
		return err.Error()
	case found[1] == "0":
		return "something is missing after the command"
	}
	return "there are too many words after the command; put a name with spaces in quotes"
}
