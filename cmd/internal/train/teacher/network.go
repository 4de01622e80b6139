// Package teacher scores positions with the network of Stockfish 15.1, in the
// process, which is tens of times faster than asking the engine over UCI.
//
// The architecture is the one that nnue-pytorch's docs/nnue.md calls SFNNv5:
// HalfKAv2_hm inputs, 1024 accumulated values a side multiplied in pairs, and
// eight stacks of small layers chosen by the number of pieces.
package teacher

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/pupil-chess/pupil/internal/pages"
)

const (
	version      = 0x7af32f20
	architecture = 0x1c102ef2 // the file's hash of its layers' sizes

	width       = 1024
	boardInputs = 11 * 64 // both kings share a plane
	inputs      = 32 * boardInputs
	stacks      = 8
	firstWidth  = 16 // the last of them skips the other layers
	secondWidth = 32

	maxFileSize = 48 << 20
)

// Network is a teacher's weights. It never changes, so threads share it.
type Network struct {
	name     string
	bias     [width]int16
	weights  []int16 // width for each input
	material [][stacks]int32
	stacks   [stacks]stack
	first    [stacks][]int8 // copies of each stack's First that start on a cache line
}

// stack is the layers after the accumulators, as the file holds them.
type stack struct {
	Hash       uint32
	FirstBias  [firstWidth]int32
	First      [firstWidth * width]int8
	SecondBias [secondWidth]int32
	Second     [secondWidth * secondWidth]int8
	OutputBias int32
	Output     [secondWidth]int8
}

// Name names the network as Stockfish does, by the start of its digest.
func (n *Network) Name() string { return n.name }

// Load reads the file that Stockfish's export_net writes. Its errors name the file.
func Load(path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return nil, err
	}
	n, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}

func parse(data []byte) (*Network, error) {
	var header struct{ Version, Architecture, Description uint32 }
	at, err := binary.Decode(data, binary.LittleEndian, &header)
	switch {
	case err != nil || header.Version != version:
		return nil, errors.New("not a Stockfish network: write one with `stockfish export_net FILE`")
	case header.Architecture != architecture:
		return nil, errors.New("the network is of another architecture than Stockfish 15.1's")
	}
	n := &Network{weights: pages.Make[int16](inputs * width), material: make([][stacks]int32, inputs)}
	parts := []any{new(uint32), n.bias[:], n.weights, n.material, &n.stacks}
	size := int64(at) + int64(header.Description)
	for _, part := range parts {
		size += int64(binary.Size(part))
	}
	if int64(len(data)) != size {
		return nil, fmt.Errorf("the network is damaged: its layers take %d bytes, which is not its size", size)
	}
	at += int(header.Description)
	for _, part := range parts {
		read, err := binary.Decode(data[at:], binary.LittleEndian, part)
		if err != nil {
			return nil, err
		}
		at += read
	}
	for i := range n.first {
		n.first[i] = pages.Make[int8](firstWidth * width)
		copy(n.first[i], n.stacks[i].First[:])
	}
	digest := sha256.Sum256(data)
	n.name = fmt.Sprintf("Stockfish's network nn-%x", digest[:6])
	return n, nil
}
