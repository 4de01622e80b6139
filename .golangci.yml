version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, misspell, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
  settings:
    misspell:
      # The project's words are British, Go's own are American.
      locale: ""
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: var-naming
    # The arrows of docs/architecture.md.
    depguard:
      rules:
        movegen:
          list-mode: lax
          files: ["**/movegen/**"]
          allow: [github.com/pupil-chess/pupil/movegen]
          deny: [{pkg: github.com/pupil-chess/pupil, desc: movegen imports nothing else of ours}]
        argue:
          list-mode: lax
          files: ["**/argue/**"]
          allow: [github.com/pupil-chess/pupil/argue]
          deny: [{pkg: github.com/pupil-chess/pupil, desc: argue knows no chess}]
        search:
          list-mode: lax
          files: ["**/search/**"]
          allow: [github.com/pupil-chess/pupil/movegen$, github.com/pupil-chess/pupil/search]
          deny: [{pkg: github.com/pupil-chess/pupil, desc: search knows no rules}]
        coach:
          list-mode: lax
          files: ["**/coach/**"]
          deny:
            - {pkg: github.com/pupil-chess/pupil/cmd, desc: libraries do not import applications}
            - {pkg: github.com/pupil-chess/pupil/config, desc: settings reach coach as options}
        config:
          list-mode: lax
          files: ["**/config/**"]
          allow: [github.com/pupil-chess/pupil/config]
          deny: [{pkg: github.com/pupil-chess/pupil, desc: config imports nothing else of ours}]

formatters:
  enable: [gofmt]
