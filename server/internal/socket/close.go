package socket

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/coder/websocket"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/room"
)

// CloseTimeout is how long a socket that is being closed has to read its last messages.
const CloseTimeout = 2 * time.Second

// closeWithReason tells the client why its socket is closing. A failure changes nothing: it closes either way.
func closeWithReason(ctx context.Context, socket *websocket.Conn, reason error) {
	problem := fault.From(reason)
	switch {
	case ctx.Err() != nil, errors.Is(reason, context.Canceled): // There is nobody left to tell.
	case errors.Is(reason, room.ErrStopping):
		_ = socket.Close(websocket.StatusGoingAway, problem.Message)
	default:
		_ = writeText(ctx, socket, protocol.Encode(protocol.Refusal{Error: problem}))
		_ = socket.Close(cmp.Or(closeStatuses[problem.Code], websocket.StatusTryAgainLater), string(problem.Code))
	}
}

var closeStatuses = map[fault.Code]websocket.StatusCode{
	fault.Missing:      websocket.StatusNormalClosure,
	fault.Unauthorized: websocket.StatusPolicyViolation,
	fault.TooLarge:     websocket.StatusMessageTooBig,
}
