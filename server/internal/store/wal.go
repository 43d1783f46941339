package store

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// SQLite takes the first bad byte of its write-ahead log for the end of a write that a crash cut short, and drops
// all that follows without a word. This file tells damage from that. The format is at sqlite.org/fileformat.html.

const (
	logMagic      = 0x377f0682 // plus 1 if the checksums read big-endian words
	logHeaderSize = 32
	frameHeadSize = 24
)

// checkLog refuses a database whose log would lose changes that were committed.
func checkLog(database string) error {
	loss, err := lossInLog(database + "-wal")
	if loss == "" || err != nil {
		return err
	}
	// During a backup, a server may write past the reader. That never looks the same twice, as damage does.
	if again, err := lossInLog(database + "-wal"); again != loss || err != nil {
		return err
	}
	return damaged(database, loss)
}

// lossInLog returns "" for a log that is sound, or whose last transaction alone is spoilt.
func lossInLog(path string) (damage, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	defer file.Close()

	// The header is synced before any frame is written, so a bad one with more after it is no crash's doing.
	log := bufio.NewReader(file)
	start, err := log.Peek(logHeaderSize + frameHeadSize)
	if err != nil {
		return "", unlessEnded(err)
	}
	frames, isSound := framesAfter(start[:logHeaderSize])
	if !isSound {
		return "the header of its -wal file is spoilt", nil
	}
	_, _ = log.Discard(logHeaderSize) // It has been peeked at.
	return frames.loss(log)
}

// frameChain follows the frames of a log, each of which holds a page and a checksum that goes on from the one before.
type frameChain struct {
	order    binary.ByteOrder
	pageSize uint32
	// salt marks the frames of this pass over the file. Older ones may lie beyond them.
	salt []byte
	sum  checksum
}

func framesAfter(header []byte) (chain frameChain, isSound bool) {
	chain = frameChain{
		order: binary.LittleEndian, pageSize: binary.BigEndian.Uint32(header[8:]),
		salt: bytes.Clone(header[16:24]), sum: checksumAt(header[24:]),
	}
	magic := binary.BigEndian.Uint32(header)
	if magic == logMagic+1 {
		chain.order = binary.BigEndian
	}
	const mostPageSize = 1 << 16
	isLog := magic&^1 == logMagic && chain.pageSize <= mostPageSize
	return chain, isLog && checksum{}.add(header[:24], chain.order) == chain.sum
}

// loss looks for a whole transaction beyond a bad frame. One begins only when the last is on disk, so that frame was once good.
func (c *frameChain) loss(log io.Reader) (damage, error) {
	frame := make([]byte, frameHeadSize+c.pageSize)
	firstBad, isWhole := 0, false

	for number := 1; ; number++ {
		if _, err := io.ReadFull(log, frame); err != nil {
			return "", unlessEnded(err)
		}
		isCurrent := bytes.Equal(frame[8:16], c.salt)
		endsTransaction := isCurrent && binary.BigEndian.Uint32(frame[4:]) != 0
		expected := c.sum.add(frame[:8], c.order).add(frame[frameHeadSize:], c.order)
		c.sum = checksumAt(frame[16:])

		isGood := isCurrent && c.sum == expected
		if !isGood && firstBad == 0 {
			firstBad = number
		}
		if firstBad > 0 && isWhole && isGood && endsTransaction {
			return damage(fmt.Sprintf("frame %d of its -wal file is spoilt, and saved changes follow it", firstBad)), nil
		}
		isWhole = isWhole && isGood || endsTransaction
	}
}

type checksum struct{ first, second uint32 }

func checksumAt(stored []byte) checksum {
	return checksum{binary.BigEndian.Uint32(stored), binary.BigEndian.Uint32(stored[4:])}
}

func (c checksum) add(data []byte, order binary.ByteOrder) checksum {
	for ; len(data) >= 8; data = data[8:] {
		c.first += order.Uint32(data) + c.second
		c.second += order.Uint32(data[4:]) + c.first
	}
	return c
}

func unlessEnded(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return err
}
