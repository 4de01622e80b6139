package player

import "fmt"

// CheckHash refuses a hash table that the machine cannot hold, since Go cannot recover from a failed allocation.
func CheckHash(megabytes int) error {
	if total := memoryMB(); total > 0 && megabytes >= total {
		return fmt.Errorf("a hash table of %d MB does not fit in this machine's %d MB of memory", megabytes, total)
	}
	return nil
}
