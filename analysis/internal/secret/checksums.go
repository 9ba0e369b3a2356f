package secret

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"strings"
	"sync"
)

// checksums recognises the checksums that providers keep of a value. One of a
// weak secret gives the secret away. They are computed when text first looks
// like one, and known by their first eight bytes.
type checksums func() map[uint64]bool

func checksumsOf(texts []string) checksums {
	return sync.OnceValue(func() map[uint64]bool {
		known := make(map[uint64]bool, len(texts))
		castagnoli := crc32.MakeTable(crc32.Castagnoli)
		for _, text := range texts {
			data := []byte(text)
			sumMD5, sumSHA1, sumSHA256, sumSHA512 := md5.Sum(data), sha1.Sum(data), sha256.Sum256(data), sha512.Sum512(data)
			for _, sum := range [][]byte{sumMD5[:], sumSHA1[:], sumSHA256[:], sumSHA512[:]} {
				known[binary.BigEndian.Uint64(sum)] = true
			}
			known[uint64(crc32.Checksum(data, castagnoli))<<32] = true
		}
		return known
	})
}

func isChecksumSize(size int) bool {
	return size == crc32.Size || size == md5.Size || size == sha1.Size || size == sha256.Size || size == sha512.Size
}

// has reports whether all of text is one of the checksums, as decode reads it.
func (c checksums) has(text string, decode func(string) ([]byte, error)) bool {
	if len(text) > 2*sha512.Size {
		return false
	}
	sum, err := decode(text)
	if err != nil || !isChecksumSize(len(sum)) {
		return false
	}
	var head [8]byte
	copy(head[:], sum)
	return c()[binary.BigEndian.Uint64(head[:])]
}

func (c checksums) hasBase64(text string) bool {
	return strings.HasSuffix(text, "=") && c.has(text, base64.StdEncoding.DecodeString)
}

// appendHex appends the checksums in hexadecimal within a part of text.
func (c checksums) appendHex(found []Range, text string, within Range) []Range {
	for start := within.Start; start+2*md5.Size <= within.End; start++ {
		end := start
		for end < within.End && isHex(text[end]) {
			end++
		}
		if end-start >= 2*md5.Size && c.has(text[start:end], hex.DecodeString) {
			found = append(found, Range{start, end})
		}
		start = end
	}
	return found
}

func isHex(b byte) bool { return '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'f' }
