// The server's end of the control channel. Whoever can ask can already write to the store, so no secret is checked.
import type { OperatorReplies, ServerStatus } from '../../../shared/protocol/operator.ts';
import { messageOf } from '../../plain-error.ts';
import type { PlannedStop } from './countdown.ts';
import { announce, readStatus, type ServerContext } from './status.ts';

export type ControlRequest =
  { type: 'status' } | { type: 'announce'; text: string } | { type: 'stop'; seconds: number } | { type: 'is-stopping' };

export interface ControlReplies {
  status: ServerStatus;
  announce: OperatorReplies['announce'];
  stop: PlannedStop;
  'is-stopping': boolean;
}

export type ControlResult<Reply> = { reply: Reply } | { error: string };

async function carryOut(
  context: ServerContext,
  request: ControlRequest,
): Promise<ControlReplies[keyof ControlReplies]> {
  switch (request.type) {
    case 'status':
      return readStatus(context);
    case 'announce':
      return announce(context, request.text);
    case 'stop':
      return context.countdown.start(request.seconds);
    case 'is-stopping':
      return context.countdown.stopsAtMs !== undefined;
  }
}

export function answerControlRequest(context: ServerContext, request: ControlRequest): Promise<ControlResult<unknown>> {
  return carryOut(context, request).then(
    (reply) => ({ reply }),
    (error) => ({ error: messageOf(error) }),
  );
}
