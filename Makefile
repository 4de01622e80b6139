# EXE names the binary, as OpenBench expects.
EXE ?= pupil

.PHONY: build test race lint lint-page generate benchmarks profile

build:
	CGO_ENABLED=0 go build -trimpath -o $(EXE) ./cmd/pupil

test:
	go test ./...

# The second line tests the portable kernels, which other processors use.
race:
	go test -race -short -pgo off ./...
	go test -short -tags purego ./search/...

lint:
	@unformatted=$$(gofmt -l . | grep -v ^node_modules/); test -z "$$unformatted" || { echo "not formatted: $$unformatted"; exit 1; }
	go mod tidy -diff
	golangci-lint run

# Checks the page's JavaScript and its JSDoc types. Only this needs Node.js.
lint-page:
	npm ci --no-audit --no-fund
	npm run lint

# Rewrites the assembly.
generate:
	go generate ./...

# Rewrites the speed figures of docs/benchmarks.md. Run it on an idle machine.
benchmarks: build
	docs/benchmarks.sh $(abspath $(EXE))

# Renews the profile that guides the compiler, after a change to hot code.
profile:
	go test -trimpath -run '^$$' -bench Search -benchtime 10s -o /dev/null -cpuprofile cmd/pupil/default.pgo ./cmd/internal/bench
