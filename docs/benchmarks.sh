#!/usr/bin/env bash
# Measures Pupil's speed beside Debian's peers, and rewrites the first table of benchmarks.md.
#
#   apt-get install stockfish ethereal-chess pgn-extract; make benchmarks
#
# It needs Linux, an idle machine and about seven minutes. The rows that read the
# public data (in ../shared/data, or $DATA) are left out without it.
set -euo pipefail
pupil=$1
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/games
data=${DATA:-../shared/data}
page=docs/benchmarks.md
kiwipete='r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1'
start='rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1'
for peer in stockfish ethereal-chess pgn-extract; do
	command -v $peer >/dev/null || { echo "install $peer first" >&2; exit 1; }
done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# least and most run a command five times, and print the extreme of the numbers that it prints.
repeat() { for _ in 1 2 3 4 5; do "$@"; done | sort -g; }
least() { repeat "$@" | sed -n 1p; }
most() { repeat "$@" | tail -1; }
calc() { awk "BEGIN { printf \"$1\", $2 }"; }
row() { echo "| $1 | $2 | ${3:-} | ${4:-} |"; echo "$1: $2" >&2; }
speeds() { row "$1" "$(calc %.2f "$2 / 1e6") M" "$3 $(calc %.2f "$4 / 1e6") M" "$(calc %.2f "$2 / $4")×"; }

seconds() {
	local from=$EPOCHREALTIME
	"$@" >/dev/null 2>&1
	calc '%f\n' "$EPOCHREALTIME - $from"
}

# await reads the engine's lines up to the first that starts with $1.
await() { while read -r line <&"${engine[0]}" && [[ $line != "$1"* ]]; do :; done; }
send() { printf '%s\n' "$@" >&"${engine[1]}"; }
finish() { send quit; wait; }

# perft times both engines alike, through UCI, once they are ready.
perft() {
	coproc engine { exec "$1"; }
	send uci "position fen $2" isready
	await readyok
	local from=$EPOCHREALTIME
	send "go perft $3"
	await 'Nodes searched'
	calc '%f\n' "${line##* } / ($EPOCHREALTIME - $from)"
	finish
}

to_uciok() {
	local from=$EPOCHREALTIME
	coproc engine { exec "$1"; }
	send uci
	await uciok
	calc '%.0f\n' "1000 * ($EPOCHREALTIME - $from)"
	finish
}

memory() {
	coproc engine { exec "$1"; }
	send uci ucinewgame 'position startpos' 'go movetime 2000'
	await bestmove
	awk '/VmHWM/ { printf "%.0f\n", $2 * 1024 / 1e6 }' "/proc/$engine_PID/status"
	finish
}

pupil_nps() { "$1" bench "${@:2}" | awk 'END { print $3 }'; }
stockfish_nps() { stockfish bench 2>&1 | awk 'END { print $3 }'; }
ethereal_nps() { ethereal-chess bench 11 | awk 'END { print $3 }'; }

go build -tags purego -pgo off -o "$scratch/portable" ./cmd/pupil
go test -pgo cmd/pupil/default.pgo -c -o "$scratch/coach" ./coach

{
	echo '| what | Pupil | peer | ratio |'
	echo '|---|---|---|---|'
	speeds 'perft 6 of the start position, nodes a second' "$(most perft "$pupil" "$start" 6)" Stockfish "$(most perft stockfish "$start" 6)"
	speeds 'perft 5 of Kiwipete, nodes a second' "$(most perft "$pupil" "$kiwipete" 5)" Stockfish "$(most perft stockfish "$kiwipete" 5)"
	nps=$(most pupil_nps "$pupil")
	speeds 'search, nodes a second' "$nps" Stockfish "$(most stockfish_nps)"
	speeds 'the same' "$nps" Ethereal "$(most ethereal_nps)"
	speeds 'the same, against the portable kernels' "$nps" Pupil "$(most pupil_nps "$scratch/portable" --depth 11)"
	speeds 'two threads against one' "$(most pupil_nps "$pupil" --threads 2)" Pupil "$nps"
	row 'start to `uciok`' "$(least to_uciok "$pupil") ms" "Stockfish $(least to_uciok stockfish) ms"
	row 'peak memory with the default hash' "$(memory "$pupil") MB" "Stockfish $(memory stockfish) MB"
	(cd coach && "$scratch/coach" -test.run '^$' -test.bench 'Reason$' -test.benchtime 0.4s -test.count 5 -test.cpu 1) |
		awk '/^BenchmarkReason/ { sub(/.*\//, "", $1); print $1, $3 }' | sort -k2g | awk '!seen[$1]++' |
		while read -r policy ns; do row "facts and reasoning in a middlegame, \`$policy\`" "$(calc %.0f "$ns / 1000") µs"; done
	if [[ -d $data ]]; then
		cat "$data"/games/*.pgn >"$scratch/games.pgn"
		ours=$(least seconds "$pupil" pgn "$scratch/games.pgn") theirs=$(least seconds pgn-extract -s "$scratch/games.pgn")
		row 'checking and rewriting the public games' "$(calc %.2f "$ours") s" "pgn-extract $(calc %.2f "$theirs") s" "$(calc %.2f "$theirs / $ours")×"
		row 'Win at Chess, `search` mode, 1 s a position' "$("$pupil" solve "$data/suites/wac.epd" --mode search --time 1s | awk 'END { print $2, $3, $4 }')"
	fi
	echo
	echo "Measured on $(nproc) cores of an $(awk -F': ' '/model name/ { print $2; exit }' /proc/cpuinfo), with $(go env GOVERSION)."
} >"$scratch/table"

awk -v table="$scratch/table" '
	/<!-- end of speed -->/ { inside = 0 }
	!inside
	/<!-- speed -->/ { inside = 1; while ((getline line < table) > 0) print line }
' $page >$page.new
mv $page.new $page
