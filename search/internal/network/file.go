package network

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// A network's file is little-endian: the header, the input weights, the bias and
// the output weights as int16, the output biases as int32, and a CRC-32 of it all.
// The formats differ only in that the second has its outputs by material.
const (
	magic                       = "PUPILNET"
	plainFormat, materialFormat = 1, 2
)

type header struct {
	Magic                                      [len(magic)]byte
	Format, Hidden, KingBuckets, OutputBuckets uint32
}

// Bytes returns the network's file.
func (n *Network) Bytes() []byte { return bytes.Clone(n.file) }

// Parse reads a network's file, and keeps it.
func Parse(data []byte) (*Network, error) {
	var h header
	at, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || string(h.Magic[:]) != magic {
		return nil, errors.New("not a Pupil network")
	}
	if h.Format != plainFormat && h.Format != materialFormat {
		return nil, fmt.Errorf("the network has format %d, and this Pupil reads formats %d and %d", h.Format, plainFormat, materialFormat)
	}
	shape := Shape{int(h.Hidden), int(h.KingBuckets), int(h.OutputBuckets), h.Format == materialFormat}
	if err := shape.Validate(); err != nil {
		return nil, fmt.Errorf("the network is damaged: %w", err)
	}
	n := newNetwork(shape, data)
	end := at + 2*(len(n.input)+len(n.bias)+len(n.outputs)) + 4*len(n.outputBias)
	if len(data) != end+crc32.Size {
		return nil, fmt.Errorf("the network is damaged: it has %d bytes, and its shape takes %d", len(data), end+crc32.Size)
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errors.New("the network is damaged: its checksum is wrong")
	}
	// A plain loop loads the default network several times faster than binary.Decode.
	for _, part := range [][]int16{n.input, n.bias, n.outputs} {
		for i := range part {
			part[i] = int16(binary.LittleEndian.Uint16(data[at+2*i:]))
		}
		at += 2 * len(part)
	}
	_, err = binary.Decode(data[at:], binary.LittleEndian, n.outputBias)
	return n, err
}
