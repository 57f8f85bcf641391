//go:build unix

package backups

import "golang.org/x/sys/unix"

// FreeSpace returns how many bytes this user may still write to a folder's disk.
func FreeSpace(folder string) (int64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(folder, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err //nolint:unconvert // the types differ between systems
}
