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
          allow: [github.com/pupil-chess/pupil/movegen, github.com/pupil-chess/pupil/testdata]
          deny: [{pkg: github.com/pupil-chess/pupil, desc: movegen imports nothing else of ours}]
        argue:
          list-mode: lax
          files: ["**/argue/**"]
          allow: [github.com/pupil-chess/pupil/argue, github.com/pupil-chess/pupil/testdata]
          deny: [{pkg: github.com/pupil-chess/pupil, desc: argue knows no chess}]
        search:
          list-mode: lax
          files: ["**/search/**"]
          allow: [github.com/pupil-chess/pupil/movegen$, github.com/pupil-chess/pupil/internal, github.com/pupil-chess/pupil/search, github.com/pupil-chess/pupil/testdata]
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
        # A row of cmd/internal imports the rows under it. Within a row, only what is allowed here.
        plumbing:
          list-mode: lax
          files: ["**/cmd/internal/files/**", "**/cmd/internal/store/**", "**/cmd/internal/parallel/**", "**/cmd/internal/stats/**", "**/cmd/internal/render/**", "!$test"]
          allow:
            - github.com/pupil-chess/pupil/cmd/internal/files
            - github.com/pupil-chess/pupil/cmd/internal/store
            - github.com/pupil-chess/pupil/cmd/internal/parallel
            - github.com/pupil-chess/pupil/cmd/internal/stats
            - github.com/pupil-chess/pupil/cmd/internal/render
          deny: [{pkg: github.com/pupil-chess/pupil, desc: plumbing knows no chess}]
        shared-chess:
          list-mode: lax
          files: ["**/cmd/internal/player/**", "**/cmd/internal/game/**", "**/cmd/internal/tablebase/**", "**/cmd/internal/wdl/**", "**/cmd/internal/diagram/**", "**/cmd/internal/corpus/**", "!$test"]
          allow:
            - github.com/pupil-chess/pupil/cmd/internal/files
            - github.com/pupil-chess/pupil/cmd/internal/store
            - github.com/pupil-chess/pupil/cmd/internal/parallel
            - github.com/pupil-chess/pupil/cmd/internal/stats
            - github.com/pupil-chess/pupil/cmd/internal/render
            - github.com/pupil-chess/pupil/cmd/internal/player
            - github.com/pupil-chess/pupil/cmd/internal/corpus
          deny: [{pkg: github.com/pupil-chess/pupil/cmd, desc: a row imports the rows under it}]
        applications:
          list-mode: lax
          files: ["**/cmd/internal/measure/**", "**/cmd/internal/study/**", "**/cmd/internal/teach/**", "!$test"]
          allow:
            - github.com/pupil-chess/pupil/cmd/internal/files
            - github.com/pupil-chess/pupil/cmd/internal/store
            - github.com/pupil-chess/pupil/cmd/internal/parallel
            - github.com/pupil-chess/pupil/cmd/internal/stats
            - github.com/pupil-chess/pupil/cmd/internal/render
            - github.com/pupil-chess/pupil/cmd/internal/player
            - github.com/pupil-chess/pupil/cmd/internal/game
            - github.com/pupil-chess/pupil/cmd/internal/tablebase
            - github.com/pupil-chess/pupil/cmd/internal/wdl
            - github.com/pupil-chess/pupil/cmd/internal/diagram
            - github.com/pupil-chess/pupil/cmd/internal/corpus
            - github.com/pupil-chess/pupil/cmd/internal/measure/judge
            - github.com/pupil-chess/pupil/cmd/internal/measure/ledger
            - github.com/pupil-chess/pupil/cmd/internal/measure/match
            - github.com/pupil-chess/pupil/cmd/internal/teach
          deny: [{pkg: github.com/pupil-chess/pupil/cmd, desc: a row imports the rows under it}]
        learning:
          list-mode: lax
          files: ["**/cmd/internal/learn/**", "**/cmd/internal/train/**", "!$test"]
          allow:
            - github.com/pupil-chess/pupil/cmd/internal/files
            - github.com/pupil-chess/pupil/cmd/internal/store
            - github.com/pupil-chess/pupil/cmd/internal/parallel
            - github.com/pupil-chess/pupil/cmd/internal/stats
            - github.com/pupil-chess/pupil/cmd/internal/render
            - github.com/pupil-chess/pupil/cmd/internal/player
            - github.com/pupil-chess/pupil/cmd/internal/game
            - github.com/pupil-chess/pupil/cmd/internal/tablebase
            - github.com/pupil-chess/pupil/cmd/internal/wdl
            - github.com/pupil-chess/pupil/cmd/internal/diagram
            - github.com/pupil-chess/pupil/cmd/internal/corpus
            - github.com/pupil-chess/pupil/cmd/internal/measure
            - github.com/pupil-chess/pupil/cmd/internal/study
            - github.com/pupil-chess/pupil/cmd/internal/teach
            - github.com/pupil-chess/pupil/cmd/internal/train
          deny: [{pkg: github.com/pupil-chess/pupil/cmd, desc: a row imports the rows under it}]
        front-ends:
          list-mode: lax
          files: ["**/cmd/internal/uci/**", "**/cmd/internal/play/**", "**/cmd/internal/web/**", "!$test"]
          allow:
            - github.com/pupil-chess/pupil/cmd/internal/files
            - github.com/pupil-chess/pupil/cmd/internal/store
            - github.com/pupil-chess/pupil/cmd/internal/parallel
            - github.com/pupil-chess/pupil/cmd/internal/stats
            - github.com/pupil-chess/pupil/cmd/internal/render
            - github.com/pupil-chess/pupil/cmd/internal/player
            - github.com/pupil-chess/pupil/cmd/internal/game
            - github.com/pupil-chess/pupil/cmd/internal/tablebase
            - github.com/pupil-chess/pupil/cmd/internal/wdl
            - github.com/pupil-chess/pupil/cmd/internal/diagram
            - github.com/pupil-chess/pupil/cmd/internal/corpus
            - github.com/pupil-chess/pupil/cmd/internal/measure
            - github.com/pupil-chess/pupil/cmd/internal/study
            - github.com/pupil-chess/pupil/cmd/internal/teach
            - github.com/pupil-chess/pupil/cmd/internal/learn
            - github.com/pupil-chess/pupil/cmd/internal/train
            - github.com/pupil-chess/pupil/cmd/internal/web
          deny: [{pkg: github.com/pupil-chess/pupil/cmd, desc: a row imports the rows under it}]
        # The packages of web, each above the next.
        web-reviews:
          list-mode: lax
          files: ["**/web/reviews/**", "!$test"]
          deny:
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/api, desc: it lies above}
        web-jobs:
          list-mode: lax
          files: ["**/web/jobs/**", "!$test"]
          deny:
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/api, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/reviews, desc: it lies above}
        web-coaching:
          list-mode: lax
          files: ["**/web/coaching/**", "!$test"]
          deny:
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/api, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/reviews, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/jobs, desc: it lies above}
        web-games:
          list-mode: lax
          files: ["**/web/games/**", "!$test"]
          deny:
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/api, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/reviews, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/jobs, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/coaching, desc: it lies above}
        web-base:
          list-mode: lax
          files: ["**/web/folder/**", "**/web/problem/**", "**/web/view/**", "**/web/page/**", "!$test"]
          deny:
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/api, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/reviews, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/jobs, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/coaching, desc: it lies above}
            - {pkg: github.com/pupil-chess/pupil/cmd/internal/web/games, desc: it lies above}

formatters:
  enable: [gofmt]
