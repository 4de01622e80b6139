package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pupil-chess/pupil/coach"
)

var botModes = []string{string(coach.Hybrid), string(coach.Coached), string(coach.Search)}

// addCompletions gives each flag and argument that has none the completion that its name calls for.
func addCompletions(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		// This fails only for a flag that has its own.
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, flagCompletion(flag))
	})
	if cmd.ValidArgsFunction == nil && cmd.ValidArgs == nil {
		cmd.ValidArgsFunction = completeArgument
	}
	for _, sub := range cmd.Commands() {
		addCompletions(sub)
	}
}

// flagCompletion goes by the word that the help shows for the flag's value, and then by the flag's name.
func flagCompletion(flag *pflag.Flag) cobra.CompletionFunc {
	value, _ := pflag.UnquoteUsage(flag)
	switch strings.ToLower(value) {
	case "folder":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case "policy":
		return completePolicy
	case "player":
		return completePlayer
	case "side":
		return completeWords("white", "black")
	case "file", "path", "network":
		return completeKinds(fileKinds(flag.Name)...)
	}
	switch flag.Name {
	case "policy":
		return completePolicy
	case "player", "engine":
		if strings.Contains(flag.Usage, "settings") { // or else it names a person
			return completePlayer
		}
	case "mode":
		return completeWords(botModes...)
	}
	return cobra.NoFileCompletions
}

// fileKinds returns the endings of the files that a flag takes, or none for any file.
func fileKinds(flag string) []string {
	switch flag {
	case "games", "humans", "openings", "epd", "positions":
		return []string{"pgn", "PGN", "epd", "fen", "csv", "txt", "gz", "zst", "bz2"}
	case "pgn", "svg", "dot", "csv", "record":
		return []string{flag}
	case "exercises":
		return []string{"epd"}
	case "plot":
		return []string{"svg"}
	case "report":
		return []string{"html"}
	case "network", "from":
		return []string{"nnue"}
	case "book":
		return []string{"bin"}
	case "config":
		return []string{"toml"}
	}
	return nil
}

// completeArgument goes by the argument's word in the usage line.
func completeArgument(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	usage, _, _ := strings.Cut(cmd.Use, " -")
	words := strings.Fields(usage)[1:]
	if len(words) == 0 || len(args) >= len(words) && !strings.Contains(usage, "...") {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	complete := cobra.NoFileCompletions
	switch strings.Trim(words[min(len(args), len(words)-1)], "[].") {
	case "POLICY":
		complete = completePolicy
	case "PLAYER", "A", "B":
		complete = completePlayer
	case "FILE", "FILE.pgn", "GAMES", "GAMES.pgn":
		complete = completeKinds(fileKinds("games")...)
	case "RECORD":
		complete = completeKinds("record", "pgn")
	case "FOLDER":
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	return complete(cmd, args, typed)
}

func completeKinds(endings ...string) cobra.CompletionFunc {
	if len(endings) == 0 {
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.FixedCompletions(endings, cobra.ShellCompDirectiveFilterFileExt)
}

func completeWords(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
	}
}

// completePolicy offers built-in policies and .rules files, and any file if none of those fits.
func completePolicy(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return policiesStartingWith(typed), cobra.ShellCompDirectiveDefault
}

// completePlayer offers the forms of a player's name, with MODE:POLICY once the mode is typed.
func completePlayer(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	if mode, policy, cut := strings.Cut(typed, ":"); cut && slices.Contains(botModes, mode) {
		names := policiesStartingWith(policy)
		for i := range names {
			names[i] = mode + ":" + names[i]
		}
		return names, cobra.ShellCompDirectiveDefault
	}
	settings, _ := loadSettings(cmd) // a fault is reported when the command runs
	names := slices.Concat(slices.Sorted(maps.Keys(settings.Players)), botModes, []string{"random"})
	return append(startingWith(typed, names), policiesStartingWith(typed)...), cobra.ShellCompDirectiveDefault
}

func policiesStartingWith(typed string) []string {
	var names []string
	for _, policy := range coach.BuiltIns() {
		names = append(names, policy.Name)
	}
	folder, _ := filepath.Split(typed)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // no folder, no files
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".rules" {
			names = append(names, folder+entry.Name())
		}
	}
	return startingWith(typed, names)
}

func startingWith(typed string, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, typed) })
}
