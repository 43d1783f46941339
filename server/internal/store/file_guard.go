package store

import (
	"context"
	"database/sql/driver"
	"io/fs"
	"os"
	"runtime"
	"sync"

	"github.com/monorail/monorail/editor/fault"
)

var errReplaced = fault.NotSaved.Errorf("the data folder or its database was deleted, moved or replaced while the server ran; " +
	"put the right one in place, and start the server again")

// fileGuard notices when the database's path no longer leads to the files that the store has open. SQLite does not:
// it goes on writing to a deleted file, and all of that is gone when it closes. The guard passes everything until it is enabled.
type fileGuard struct {
	path string

	mutex         sync.Mutex
	database, wal fs.FileInfo
	// writing is set while the store itself may be altering the database.
	writing bool
	// failed stays set. A room cannot know what became of a write that met the failure, so none may follow it.
	failed bool
}

func (g *fileGuard) enable() (err error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.wal, err = os.Stat(g.path + "-wal"); err == nil {
		g.database, err = os.Stat(g.path)
	}
	return err
}

func (g *fileGuard) disable() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.database = nil
}

// check returns [errReplaced] unless the files are the store's own.
func (g *fileGuard) check() error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.database == nil {
		return nil
	}

	database, databaseErr := os.Stat(g.path)
	wal, walErr := os.Stat(g.path + "-wal")
	isSame := databaseErr == nil && walErr == nil && os.SameFile(database, g.database) && os.SameFile(wal, g.wal)

	// A file that is copied over the database keeps its identity, and shows only by its time.
	// Windows may put off setting the time of a file that is open.
	isOverwritten := isSame && !g.writing && runtime.GOOS != "windows" && !database.ModTime().Equal(g.database.ModTime())

	if g.failed = g.failed || !isSame || isOverwritten; g.failed {
		return errReplaced
	}
	g.database = database
	return nil
}

// around checks the files before and after a write. Calls must not overlap.
func (g *fileGuard) around(write func() error) error {
	if err := g.check(); err != nil {
		return err
	}
	g.setWriting(true)
	defer g.setWriting(false)

	err := write()
	if replaced := g.check(); replaced != nil {
		return replaced
	}
	return err
}

func (g *fileGuard) setWriting(writing bool) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.writing = writing
}

// guardedConnector keeps a pool from opening a new connection to some other database that now has the path.
type guardedConnector struct {
	driver.Connector
	guard *fileGuard
}

func (c guardedConnector) Connect(ctx context.Context) (driver.Conn, error) {
	if err := c.guard.check(); err != nil {
		return nil, err
	}
	return c.Connector.Connect(ctx)
}
