package main

import "github.com/spf13/cobra"

// newCompletionCommand stands in for cobra's own, which has no example and
// answers a mistyped shell with help and success.
func newCompletionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: "Print the script that completes commands in a shell",
		Long: `Print the script with which a shell completes commands, flags, policies, players
and files. Bash needs its bash-completion package, and zsh needs compinit.`,
		Example: `  source <(pupil completion bash)                  # in ~/.bashrc; likewise zsh
  pupil completion fish > ~/.config/fish/completions/pupil.fish
  pupil completion powershell | Out-String | Invoke-Expression`,
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			root, out := cmd.Root(), cmd.OutOrStdout()
			switch args[0] {
			case "bash":
				return root.GenBashCompletionV2(out, true)
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			}
			return root.GenPowerShellCompletionWithDesc(out)
		},
	}
}
