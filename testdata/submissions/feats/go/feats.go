package main

import (
	"bytes"
	"fmt"
)

var kept [][]byte

func main() {
	var feat string
	fmt.Scan(&feat)
	switch feat {
	case "recurse":
		if depth(1000000) != 1000000 {
			return
		}
	case "hoard":
		for i := 0; i < 1000; i++ {
			kept = append(kept, bytes.Repeat([]byte{1}, 1<<20))
		}
	case "grab":
		kept = append(kept, bytes.Repeat([]byte{1}, 1<<37))
	case "throw":
		panic(feat)
	}
	fmt.Println("done")
}
